/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Kernel addresses by name, from a System.map. */
#ifndef BRBE_VM_SYMBOLS_H
#define BRBE_VM_SYMBOLS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t address;
    bool is_code;
    char *name;
} Symbol;

/* Of Symbol, by address. Empty if @path is NULL or unreadable. */
GArray *symbols_load(const char *path);

/* NAME+OFFSET inside the kernel's code, and the bare address elsewhere. */
char *symbols_describe(const GArray *symbols, uint64_t address);

#endif
