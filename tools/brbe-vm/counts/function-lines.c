/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the source lines for a profile. */
#include "counts/function-lines.h"

#include <dwarf.h>

#include "counts/functions.h"
#include "counts/units.h"

static void set_lines(Object *object, Range range, const char *source,
                      uint32_t line)
{
    Instruction *insn;

    for (; (insn = object_next_retired(object, &range.start, range.end));
         range.start += 4) {
        if (source && function_at(object, range.start)->source == source) {
            insn->line = line;
        }
    }
}

/* An outer call is visited first, so the innermost in the file wins. */
static void set_lines_of_call(Unit *unit, Dwarf_Die *die, const GArray *ranges)
{
    const char *source = unit_source_of(unit, die, DW_AT_call_file);

    for (guint i = 0; i < ranges->len && source; i++) {
        set_lines(unit->object, g_array_index(ranges, Range, i), source,
                  source_number_of(die, DW_AT_call_line));
    }
}

static void find_in_unit(Unit *unit)
{
    const Row *rows = (const Row *)unit->rows->data;

    for (guint i = 0; i < unit->rows->len; i++) {
        Function *function = function_at(unit->object, rows[i].address);

        if (!function->source && rows[i].is_statement) {
            function->source = rows[i].source;
            function->first_line = rows[i].line;
        }
    }
    unit_visit_functions(unit, set_lines_of_call);
    for (guint i = 0; i < unit->rows->len; i++) {
        set_lines(unit->object, (Range) { rows[i].address, rows[i].end },
                  rows[i].source, rows[i].line);
    }
}

void function_lines_find(Object *object)
{
    units_visit(object, true, find_in_unit);
}
