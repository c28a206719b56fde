/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The QEMU process, which never outlives us. */
#ifndef BRBE_VM_QEMU_H
#define BRBE_VM_QEMU_H

#include "plan/guest-plan.h"
#include "run/state-file.h"

typedef struct {
    GPid pid;
    int channel;
    bool exited;
    int wait_status;
    bool guest_stopped;     /* it powered off or reset */
    bool replay_ended;      /* where its recording was cut short, or early */
    bool replay_diverged;
    bool complained;        /* QEMU has printed a line or sent a finding */
    bool migration_ended;
    bool migration_succeeded;
} Emulator;

typedef enum { QEMU_BOOT, QEMU_RESTORE } StartMode;

/* For every QEMU that is started from now on */
void qemu_set_journal(int fd);

/* @gdb_fd may be -1. The main loop keeps the result current. */
Emulator *qemu_start(const GuestPlan *plan, StartMode how,
                     const StateFiles *state, int gdb_fd);

/* Prints what QEMU has said since a restore began, and all it says later. */
void qemu_show_output(void);

/*
 * Runs the main loop until QEMU has carried out every command so far, and we
 * have every event that it sent before. Gives up as qmp_query() does.
 */
void qemu_catch_up(void);

/* Fails if QEMU cannot send findings as events: --strict would pass them. */
void qemu_require_findings(void);

/* A clean end lets logs and plugins finish their files. */
void qemu_end(bool cleanly);

#endif
