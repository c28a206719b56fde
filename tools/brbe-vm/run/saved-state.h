/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A cache of booted guests, each saved just before it asks for its job. */
#ifndef BRBE_VM_SAVED_STATE_H
#define BRBE_VM_SAVED_STATE_H

#include "run/qemu.h"

/* Where this guest's state belongs, or NULL if it must boot every time. */
char *saved_state_path(const GuestPlan *plan);

/* Starts QEMU from the state; NULL if there is none, or it does not load. */
Emulator *saved_state_restore(const GuestPlan *plan, const char *path);

/* A file with no name yet, to give to qemu_start(); -1 if none can be made. */
int saved_state_create(const char *path);

/* The guest goes on afterwards, whether or not this works. */
void saved_state_save(Emulator *qemu, int fd, const char *path);

#endif
