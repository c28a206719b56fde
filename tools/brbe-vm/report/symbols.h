/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's symbols, from a System.map or a copy of /proc/kallsyms. */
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

/*
 * Returns an array of Symbol, sorted by address and without those of modules.
 * The array is empty if @path is NULL or unreadable. The caller releases it.
 */
GArray *symbols_load(const char *path);

/* Returns the address of the symbol @name, or 0 if there is none. */
uint64_t symbols_address(const GArray *symbols, const char *name);

/* Returns the link address of the Image's start, or 0 if _stext is missing. */
uint64_t symbols_image_base(const GArray *symbols);

/*
 * Returns "NAME+OFFSET" for an @address in the kernel's code, and NULL for any
 * other. The caller frees the text.
 */
char *symbols_name(const GArray *symbols, uint64_t address);

#endif
