/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whole reads and writes, for both the launcher and the guest's init. */
#ifndef BRBE_VM_IO_H
#define BRBE_VM_IO_H

#include <stdbool.h>
#include <stddef.h>

/*
 * These two transfer exactly @length bytes, and wait even if @fd is
 * non-blocking. They return false on an error or at the end of the file.
 */
bool read_all(int fd, void *data, size_t length);
bool write_all(int fd, const void *data, size_t length);

#endif
