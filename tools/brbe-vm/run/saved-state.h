/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cache of booted guests, each saved just before it asks for its job. */
#ifndef BRBE_VM_SAVED_STATE_H
#define BRBE_VM_SAVED_STATE_H

#include "run/qemu.h"

/* Where this guest's state belongs, or NULL if it must boot every time. */
char *saved_state_path(const GuestPlan *plan);

/*
 * Starts QEMU from the state; NULL if there is none, or it does not load. It is
 * kept even so, since the fault may lie elsewhere. A good boot replaces it.
 */
Emulator *saved_state_restore(const GuestPlan *plan, const char *path);

/* What to boot with. */
StateFiles saved_state_blank(const GuestPlan *plan);

/* The guest goes on afterwards, whether or not this works. */
void saved_state_save(const GuestPlan *plan, Emulator *qemu,
                      const StateFiles *state, const char *path);

#endif
