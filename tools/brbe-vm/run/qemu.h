/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The QEMU process, which never outlives us. */
#ifndef BRBE_VM_QEMU_H
#define BRBE_VM_QEMU_H

#include "plan/guest-plan.h"
#include "run/state-file.h"

typedef struct {
    GPid pid;
    int channel;            /* our end of the socket to the guest's init */
    bool exited;
    int wait_status;
    bool guest_stopped;     /* the guest powered off or reset */
    bool channel_is_closed; /* by the guest, as when it resets its devices */
    bool replay_ended;      /* by diverging, or where the run was cut short */
    bool replay_diverged;
    bool complained;        /* QEMU has printed a line or sent a finding */
    bool migration_ended;
    bool migration_succeeded;
} Emulator;

typedef enum { QEMU_BOOT, QEMU_RESTORE } StartMode;

/* Gives the journal @fd to every QEMU that is started from now on. */
void qemu_set_journal(int fd);

/*
 * Starts QEMU, or fails; any earlier QEMU must have ended. A restore then waits
 * for migrate-incoming. @gdb_fd may be -1, and the caller keeps its
 * descriptors. Returns a static Emulator, which the main loop keeps current.
 */
Emulator *qemu_start(const GuestPlan *plan, StartMode how,
                     const StateFiles *state, int gdb_fd);

/* Prints QEMU's output, which a restore holds back, and stops holding it. */
void qemu_show_output(void);

/*
 * Runs the main loop until QEMU has carried out every command so far, and we
 * have every event that it sent before. Gives up as qmp_query() does.
 */
void qemu_catch_up(void);

/* Fails if QEMU cannot send findings as events: --strict would pass them. */
void qemu_require_findings(void);

/*
 * Ends QEMU and waits for its exit. If @cleanly, first asks QEMU to quit, which
 * lets logs and plugins finish their files.
 */
void qemu_end(bool cleanly);

#endif
