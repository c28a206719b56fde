/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names addresses in the guest's kernel, its modules and its hypervisor. */
#ifndef BRBE_VM_PLACES_H
#define BRBE_VM_PLACES_H

#include <glib.h>
#include <stdint.h>

#include "plan/guest-plan.h"
#include "report/source-lines.h"

/* Any member may be NULL. */
typedef struct {
    char *symbol;       /* NAME+OFFSET */
    char *module;
    SourceFile *file;   /* with the next member, for source_file_frames() */
    uint64_t address_in_file;
} Place;

/* Frees the strings in @place, but not @place itself. */
void place_clear(Place *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

/* Call this before the rest. Symbols are read when they are first needed. */
void places_start(const GuestPlan *plan);

/* Notes where the kernel and its modules are, from the @text of MSG_LAYOUT. */
void places_set_layout(const char *text);

/*
 * Reads the modules' functions from memory, once, for a guest that may be past
 * sending a layout. The guest must be stopped. From then on, a look-up may ask
 * QEMU and so run the main loop.
 */
void places_read_modules(void);

/*
 * Returns the files with the debugging information of the modules that
 * places_read_modules() found. The caller frees the list.
 */
GStrv places_module_debug_files(void);

/* Returns the link address of a @physical address in the Image, or 0. */
uint64_t places_linked_address(uint64_t physical);

/* Returns the address of the kernel's @symbol, or 0 if that is unknown. */
uint64_t places_address_of(const char *symbol);

/*
 * Looks up the code that ran at @address and @el. The result's @symbol is NULL
 * if the place is unknown. The caller calls place_clear().
 */
Place place_find(uint64_t address, unsigned el);

/*
 * Returns "NAME+OFFSET [MODULE]", or the bare address, made printable. The
 * caller frees the text.
 */
char *place_describe(uint64_t address, unsigned el);

/*
 * Like place_describe(), but adds the file and line in that function, and the
 * innermost function that is inlined there.
 */
char *place_describe_with_line(uint64_t address, unsigned el);

#endif
