/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Addresses in the guest's kernel, its modules and its hypervisor. */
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
    SourceFile *file;   /* these two are for source_file_frames() */
    uint64_t address_in_file;
} Place;

void place_clear(Place *place);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

/* Symbols are read when they are first needed. */
void places_start(const GuestPlan *plan);

/* The text of MSG_LAYOUT */
void places_set_layout(const char *text);

/* In place of that, for a guest that may be past answering */
void places_read_modules(void);

/* Both give 0 if that is unknown. */
uint64_t places_linked_address(uint64_t physical);
uint64_t places_address_of(const char *symbol);

/* Of code that ran at @el */
Place place_find(uint64_t address, unsigned el);

/* NAME+OFFSET [MODULE], or the bare address. The caller frees it. */
char *place_describe(uint64_t address, unsigned el);

/* The same, with the line of that function and what is inlined there */
char *place_describe_with_line(uint64_t address, unsigned el);

#endif
