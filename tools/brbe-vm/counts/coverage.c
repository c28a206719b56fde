/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the counts of instructions into those of lines and functions. */

/*
 * A line is entered where the line table marks a statement of it, unless the
 * statement before was on the same line. The compiler moves other instructions
 * about, so those say nothing of whether their line was reached. It also mixes
 * the statements of straight code, where a line therefore counts only once.
 *
 * A line with no instruction at all, as "break" may be, is left out: its mark
 * can lie where paths join, with nothing to say which path the line was on.
 */
#include "counts/coverage.h"

#include <dwarf.h>
#include <string.h>

#include "counts/branch-words.h"
#include "counts/functions.h"
#include "counts/tracefile.h"
#include "counts/units.h"

/* Of the unit at hand */
static GArray *statements;          /* of Row */
static GHashTable *inlined_code;    /* Ranges that ran, by their call's line */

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
static bool is_in_statement(uint64_t address, const Row *row)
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
static uint64_t arrivals_from_line(const Object *object, uint64_t start,
                                   const Row *row)
{
    uint64_t sum = is_in_statement(start - 4, row) ? falls_into(object, start)
                                                   : 0;
    size_t count;
    const Jump *jumps = object_jumps_to(object, start, &count);

    for (size_t i = 0; i < count; i++) {
        sum += is_in_statement(jumps[i].source, row) ? jumps[i].count : 0;
    }
    return sum;
}

static void count_entries(const Object *object)
{
    const Row *rows = (const Row *)statements->data;
    /* The lines so far in the straight code from "start" to "scanned" */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint64_t start = 0, scanned = 0, first_statement = 0;

    for (const Row *row = rows; row < rows + statements->len; row++) {
        uint64_t entries = object_instruction(object, row->address)->retired;
        uint64_t from = row->address;
        LineCount *line;

        if (!entries) {
            continue;
        }
        while (from > scanned && continues_straight(object, from)) {
            from -= 4;
        }
        if (from != scanned) {
            g_hash_table_remove_all(seen);
            start = from;
            first_statement = row->address;
        }
        scanned = row->address;
        line = tracefile_line(row->source, row->line);
        line->at_least = MAX(line->at_least, 1);
        if (!g_hash_table_add(seen, line)) {
            continue;
        }
        if (g_hash_table_size(seen) == 1 ||
            is_in_statement(first_statement, row)) {
            entries -= MIN(entries, arrivals_from_line(object, start, row));
        }
        line->entries += entries;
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

/* A call whose code is all inlined may have no row of its own. */
static void add_inlined_call(Unit *unit, Dwarf_Die *die, const GArray *ranges,
                             uint64_t entry)
{
    Row call = {
        .address = entry, .source = unit_source_of(unit, die, DW_AT_call_file),
        .line = source_number_of(die, DW_AT_call_line),
    };
    LineCount *line;

    if (!call.source || !call.line) {
        return;
    }
    line = tracefile_line(call.source, call.line);
    line->has_statement = line->has_code = true;
    g_array_append_val(statements, call);
    /* The first statements may share an instruction with the caller. */
    for (guint i = 0; i <= ranges->len; i++) {
        Range range = i < ranges->len ? g_array_index(ranges, Range, i) :
                                        (Range) { entry, entry + 4 };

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

    if (dwarf_entrypc(die, &stated) == 0) {
        entry = stated + unit->bias;
    }
    if (dwarf_tag(die) == DW_TAG_inlined_subroutine) {
        add_inlined_call(unit, die, ranges, entry);
    }
    if (source && name && dwarf_decl_line(die, &line) == 0 && line > 0) {
        uint64_t runs = object_instruction(unit->object, entry)->retired;

        tracefile_add_function(source, line, name,
                               dwarf_tag(die) == DW_TAG_subprogram ?
                               calls_of(unit->object, entry) : runs);
    }
}

static void add_unit(Unit *unit)
{
    /* LLVM marks a row only if its line is not that of the row before. */
    bool marks_statements = g_str_has_prefix(
        source_text_of(&unit->die, DW_AT_producer) ?: "", "GNU");

    statements = g_array_new(false, false, sizeof(Row));
    inlined_code = g_hash_table_new_full(NULL, NULL, NULL,
                                         (GDestroyNotify)g_array_unref);
    unit_visit_functions(unit, add_function);
    for (guint i = 0; i < unit->rows->len; i++) {
        const Row *row = &g_array_index(unit->rows, Row, i);
        LineCount *line;

        if (!row->source) {
            continue;
        }
        line = tracefile_line(row->source, row->line);
        line->has_code |= row->end > row->address;
        add_branches(unit->object, row);
        if (row->is_statement || !marks_statements) {
            line->has_statement = true;
            g_array_append_vals(statements, row, 1);
        }
    }
    /* The sort is stable, so a call stays before its callee's statements. */
    g_array_sort(statements, by_address);
    count_entries(unit->object);
    g_hash_table_unref(inlined_code);
    g_array_unref(statements);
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
