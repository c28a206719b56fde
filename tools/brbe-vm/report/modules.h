/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The modules' functions, from the memory of a guest that cannot be asked. */
#ifndef BRBE_VM_MODULES_H
#define BRBE_VM_MODULES_H

#include <glib.h>
#include <stdint.h>

typedef struct {
    uint64_t address, size;
    const char *name, *module;
} ModuleFunction;

/*
 * Reads the functions of every loaded module through QMP, with the guest
 * stopped. @list is the address of Linux's "modules", or 0. Returns an array of
 * ModuleFunction, perhaps empty, which the caller releases.
 */
GArray *modules_read_functions(uint64_t list, unsigned cpus);

#endif
