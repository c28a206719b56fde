/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Addresses in the guest's kernel, its modules and its hypervisor. */
#ifndef BRBE_VM_PLACES_H
#define BRBE_VM_PLACES_H

#include <glib.h>
#include <stdint.h>

#include "plan/kernel.h"
#include "report/source-lines.h"

typedef struct {
    char *symbol;       /* NAME+OFFSET, or NULL */
    char *module;       /* or NULL */
    GArray *frames;     /* as from source_file_frames() */
} Place;

void place_free(Place *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)

/* Symbols are read when they are first needed. */
void places_start(const Kernel *kernel);

/* The text of MSG_LAYOUT */
void places_set_layout(const char *text);

/* Where the kernel's code at @physical was linked; 0 if that is unknown. */
uint64_t places_linked_address(uint64_t physical);

Place *place_find(uint64_t address);

#endif
