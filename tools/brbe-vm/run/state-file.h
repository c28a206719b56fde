/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A saved state on disk: the guest's memory and devices, and a checksum. */
#ifndef BRBE_VM_STATE_FILE_H
#define BRBE_VM_STATE_FILE_H

#include <stdbool.h>

/* Anonymous files, or -1. */
typedef struct {
    int memory;     /* QEMU maps it as the guest's RAM */
    int devices;    /* QEMU's migration stream, which leaves that RAM out */
} StateFiles;

bool state_file_write(int fd, const StateFiles *state);

/* Fills empty files. Returns false if @fd is damaged in any way. */
bool state_file_read(int fd, const StateFiles *state);

#endif
