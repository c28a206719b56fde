/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Kernel addresses by name, from a System.map. */
#ifndef BRBE_VM_SYMBOLS_H
#define BRBE_VM_SYMBOLS_H

#include <glib.h>
#include <stdint.h>

/* Empty if @path is NULL or unreadable. */
GArray *symbols_load(const char *path);

/* NAME+OFFSET inside the kernel's code, and the bare address elsewhere. */
char *symbols_describe(const GArray *symbols, uint64_t address);

#endif
