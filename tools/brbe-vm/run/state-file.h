/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A saved state on disk: the guest's memory and devices, and a checksum. */
#ifndef BRBE_VM_STATE_FILE_H
#define BRBE_VM_STATE_FILE_H

#include <stdbool.h>

/* The two parts of a state, each a file or -1 */
typedef struct {
    int memory;     /* the guest's RAM; for a restore, the saved state itself */
    int devices;    /* QEMU's migration stream, which leaves that RAM out */
} StateFiles;

/*
 * Writes @state to @fd, which is empty and readable. Returns false on an error
 * or an interruption.
 */
bool state_file_write(int fd, const StateFiles *state);

/*
 * Fills the empty file @devices from @fd. QEMU maps the memory from @fd itself.
 * Returns false if @fd is damaged in any way, or on an interruption.
 */
bool state_file_read(int fd, int devices);

#endif
