/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Kernel addresses by name, from a System.map. */
#ifndef BRBE_VM_SYMBOLS_H
#define BRBE_VM_SYMBOLS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The Image lies on such a boundary, a little before _stext. */
#define IMAGE_ALIGNMENT (2ULL << 20)

typedef struct {
    uint64_t address;
    bool is_code;
    char *name;
} Symbol;

/* Of Symbol, by address. Empty if @path is NULL or unreadable. */
GArray *symbols_load(const char *path);

/* These two give 0 if there is no such symbol. */
uint64_t symbols_address(const GArray *symbols, const char *name);
uint64_t symbols_image_base(const GArray *symbols);

/* NAME+OFFSET inside the kernel's code, and NULL elsewhere. */
char *symbols_name(const GArray *symbols, uint64_t address);

#endif
