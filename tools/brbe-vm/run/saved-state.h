/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cache of booted guests, each saved just before it asks for its job. */
#ifndef BRBE_VM_SAVED_STATE_H
#define BRBE_VM_SAVED_STATE_H

#include "run/qemu.h"

/*
 * Returns where this guest's state belongs in the cache, or NULL if the guest
 * must boot every time. The caller frees the path.
 */
char *saved_state_path(const GuestPlan *plan);

/*
 * Starts QEMU from the state at @path and resumes the guest. Returns NULL if
 * there is no state or it does not load. Such a file is kept, since the fault
 * may lie elsewhere; a good boot replaces the file.
 */
Emulator *saved_state_restore(const GuestPlan *plan, const char *path);

/*
 * Returns empty files to start QEMU with, which are the caller's to close. Both
 * are -1 if @plan uses no saved state.
 */
StateFiles saved_state_blank(const GuestPlan *plan);

/*
 * Saves a guest that was booted with @state and has said READY. Saves nothing
 * if QEMU has complained or the boot files have changed. The guest goes on
 * afterwards, whether or not it was saved.
 */
void saved_state_save(const GuestPlan *plan, Emulator *qemu,
                      const StateFiles *state, const char *path);

#endif
