/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the counts of instructions into those of lines and functions. */

/*
 * A line is entered where the line table marks a statement of it, unless the
 * statement before was on the same line. The compiler moves other instructions
 * about, so those say nothing of whether their line was reached. It also mixes
 * the statements of straight code, where a line therefore counts only once.
 */
#include "counts/coverage.h"

#include <dwarf.h>
#include <string.h>

#include "counts/branch-words.h"
#include "counts/functions.h"
#include "counts/tracefile.h"
#include "counts/units.h"

/* In the unit at hand: the Ranges that have run, by their call's LineCount */
static GHashTable *inlined_code;

/* How often the instruction before @address went on to that address */
static uint64_t falls_into(const Object *object, uint64_t address)
{
    const Instruction *before = object_instruction(object, address - 4);
    uint64_t goes_on = before->retired - (is_call(before->word) ? 0 :
                                          MIN(before->taken, before->retired));

    return never_falls_through(before->word) && !before->taken ? 0 :
           MIN(goes_on, object_instruction(object, address)->retired);
}

/* Whether the instruction at @address ran just as often as the one before */
static bool continues_straight(const Object *object, uint64_t address)
{
    const Instruction *before = object_instruction(object, address - 4);
    uint64_t retired = object_instruction(object, address)->retired;

    return before->retired == retired && !is_conditional_branch(before->word) &&
           falls_into(object, address) == retired;
}

/*
 * Whether the last statement up to @address is on the line of @row, or is in a
 * function that is inlined there
 */
static bool is_in_statement(const GArray *statements, uint64_t address,
                            const Row *row)
{
    size_t count = count_up_to(statements, address);
    const Row *last = count ? &g_array_index(statements, Row, count - 1) : NULL;
    const GArray *inlined = g_hash_table_lookup(
        inlined_code, tracefile_line(row->source, row->line));

    for (guint i = 0; last && inlined && i < inlined->len; i++) {
        const Range *range = &g_array_index(inlined, Range, i);

        if (last->address >= range->start && last->address < range->end) {
            return true;
        }
    }
    return last && last->line == row->line && last->source == row->source;
}

/* How often the straight code at @start was reached from @row's own line */
static uint64_t arrivals_from_line(const Object *object,
                                   const GArray *statements, uint64_t start,
                                   const Row *row)
{
    uint64_t sum = is_in_statement(statements, start - 4, row) ?
                   falls_into(object, start) : 0;
    size_t count;
    const Jump *jumps = object_jumps_to(object, start, &count);

    for (size_t i = 0; i < count; i++) {
        if (is_in_statement(statements, jumps[i].source, row)) {
            sum += jumps[i].count;
        }
    }
    return sum;
}

/* How often each statement entered its line */
static void add_statements(const Object *object, const GArray *statements)
{
    const Row *rows = (const Row *)statements->data;
    /* The lines of the straight code that ends at "scanned" */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint64_t scanned = 0;

    for (guint i = 0; i < statements->len; i++) {
        uint64_t entries = object_instruction(object, rows[i].address)->retired;
        uint64_t start = rows[i].address;
        LineCount *line;

        if (!entries) {
            continue;
        }
        line = tracefile_line(rows[i].source, rows[i].line);
        while (start > scanned && continues_straight(object, start)) {
            start -= 4;
        }
        if (start != scanned || !g_hash_table_size(seen)) {
            g_hash_table_remove_all(seen);
            entries -= MIN(entries, arrivals_from_line(object, statements,
                                                       start, &rows[i]));
        }
        scanned = rows[i].address;
        line->entries += g_hash_table_add(seen, line) ? entries : 0;
        line->at_least = MAX(line->at_least, 1);
    }
}

static void add_branches(const Object *object, const Row *row)
{
    const Piece *piece = object_piece_at(object, row->address);

    for (uint64_t at = row->address; at < row->end && piece && piece->words &&
         (at - piece->address) / 4 < piece->count; at += 4) {
        if (is_conditional_branch(piece->words[(at - piece->address) / 4])) {
            const Instruction *branch = object_instruction(object, at);

            tracefile_add_branch(row->source, row->line, at, branch->retired,
                                 MIN(branch->taken, branch->retired));
        }
    }
}

/* A loop at a function's very start comes back to the entry. */
static uint64_t calls_of(const Object *object, uint64_t entry)
{
    const Function *function = function_at(object, entry);
    uint64_t calls = object_instruction(object, entry)->retired;
    size_t count = 0;
    const Jump *jumps = calls ? object_jumps_to(object, entry, &count) : NULL;

    /* GCC's split-off part of a function runs within a call of the whole. */
    if (function->symbol && strstr(function->symbol, ".part.")) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (function_at(object, jumps[i].source) == function) {
            calls -= MIN(jumps[i].count, calls - 1);
        }
    }
    return calls;
}

static void note_inlined_code(Unit *unit, Dwarf_Die *die, const GArray *ranges)
{
    const char *source = unit_source_of(unit, die, DW_AT_call_file);
    uint32_t number = source_number_of(die, DW_AT_call_line);
    LineCount *line = source ? tracefile_find_line(source, number) : NULL;

    for (guint i = 0; line && i < ranges->len; i++) {
        Range range = g_array_index(ranges, Range, i);

        if (!object_next_retired(unit->object, &range.start, range.end)) {
            continue;
        }
        if (!g_hash_table_contains(inlined_code, line)) {
            g_hash_table_insert(inlined_code, line,
                                g_array_new(false, false, sizeof(Range)));
        }
        g_array_append_val(g_hash_table_lookup(inlined_code, line), range);
    }
}

static void add_function(Unit *unit, Dwarf_Die *die, const GArray *ranges)
{
    const char *source = unit_source_of(unit, die, DW_AT_decl_file);
    const char *name = source_text_of(die, DW_AT_linkage_name) ?:
                       source_text_of(die, DW_AT_name);
    uint64_t entry = g_array_index(ranges, Range, 0).start;
    Dwarf_Addr stated;
    int line = 0;

    if (dwarf_tag(die) == DW_TAG_inlined_subroutine) {
        note_inlined_code(unit, die, ranges);
    }
    if (dwarf_entrypc(die, &stated) == 0) {
        entry = stated + unit->bias;
    }
    if (source && name && dwarf_decl_line(die, &line) == 0 && line > 0) {
        tracefile_add_function(source, line, name,
                               dwarf_tag(die) == DW_TAG_subprogram ?
                               calls_of(unit->object, entry) :
                               object_instruction(unit->object, entry)->retired);
    }
}

static void add_unit(Unit *unit)
{
    g_autoptr(GArray) statements = g_array_new(false, false, sizeof(Row));

    for (guint i = 0; i < unit->rows->len; i++) {
        const Row *row = &g_array_index(unit->rows, Row, i);

        if (row->source) {
            add_branches(unit->object, row);
        }
        if (row->source && row->is_statement) {
            tracefile_line(row->source, row->line);
            g_array_append_vals(statements, row, 1);
        }
    }
    inlined_code = g_hash_table_new_full(NULL, NULL, NULL,
                                         (GDestroyNotify)g_array_unref);
    unit_visit_functions(unit, add_function);
    add_statements(unit->object, statements);
    g_hash_table_unref(inlined_code);
}

void coverage_add(Object *object)
{
    object_open(object);
    if (object->file && dwfl_module_getdwarf(source_file_module(object->file),
                                             &(Dwarf_Addr) { 0 })) {
        functions_load(object, NULL);
        units_visit(object, false, add_unit);
    }
}
