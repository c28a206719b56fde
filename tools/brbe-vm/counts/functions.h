/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An object's functions, which cover all of its addresses. */
#ifndef BRBE_VM_FUNCTIONS_H
#define BRBE_VM_FUNCTIONS_H

#include "counts/object.h"

typedef struct {
    uint64_t address;   /* the function ends where the next starts */
    const char *symbol; /* NULL for code that has no name */
    uint64_t offset;    /* from the symbol, for a further entry to its code */
    unsigned namesakes; /* earlier functions of the object with that symbol */

    /* Only for a profile */
    const char *source; /* see function-lines.h */
    uint32_t first_line;
    GArray *calls;
    unsigned id;
} Function;

/*
 * Sets object->functions from the object's symbols, and from @entries, an array
 * of the addresses that have been called, or NULL. The object must be open.
 */
void functions_load(Object *object, const GArray *entries);

/* Returns the function that holds @address. */
Function *function_at(const Object *object, uint64_t address);

/* Returns the address at which the next function starts. */
uint64_t function_end(const Object *object, const Function *function);

/* Returns a name that no other function of the object has, to be freed. */
char *function_name(const Function *function);

#endif
