/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An object's compilation units, with their lines and functions, by libdw. */
#ifndef BRBE_VM_UNITS_H
#define BRBE_VM_UNITS_H

#include "counts/object.h"

/* A row of a line table */
typedef struct {
    uint64_t address, end;  /* several rows may start at one address */
    const char *source;     /* an interned path, or NULL if there is no line */
    uint32_t line;
    bool is_statement;
} Row;

typedef struct {
    uint64_t start, end;
} Range;

typedef struct {
    Object *object;
    Dwarf_Die die;
    uint64_t bias;
    GArray *rows;           /* by address, without code that the linker cut */
    GHashTable *sources;
} Unit;

/*
 * Calls @visit for each of @object's units or, with @only_if_run, for those
 * that have run. The object needs its functions. Stops if work is cancelled.
 */
void units_visit(Object *object, bool only_if_run, void (*visit)(Unit *unit));

/*
 * Calls @visit for each function in @unit that has code, and then for each that
 * is inlined into it. @ranges is an array of Range, which is not empty.
 */
typedef void FunctionVisitor(Unit *unit, Dwarf_Die *die, const GArray *ranges);
void unit_visit_functions(Unit *unit, FunctionVisitor *visit);

/*
 * Returns the interned path of the file that the attribute @name of @die gives,
 * such as DW_AT_call_file, or NULL.
 */
const char *unit_source_of(Unit *unit, Dwarf_Die *die, unsigned name);

#endif
