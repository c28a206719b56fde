/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds which object each word of a dump's pages came from. */
#ifndef BRBE_VM_MATCHING_H
#define BRBE_VM_MATCHING_H

#include "counts/dump-file.h"
#include "counts/object.h"

typedef struct {
    Object *object;
    uint64_t address;
} Location;

/*
 * Compares the pages that ran with @objects, and adds to those an Object for
 * each kind of code that matches none. Call this once.
 */
void matching_start(const Dump *dump, GPtrArray *objects);

/* Returns where the instruction at @site is. Its object is open. */
Location matching_locate(uint32_t site);

#endif
