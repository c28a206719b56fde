/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Lays out the tables of --profile and --profile-base. */
#include "counts/table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "base/util.h"
#include "counts/call-graph.h"

#define ROWS 20
#define WIDTH 15

typedef struct {
    const char *name;
    int64_t own[EVENTS], inclusive[EVENTS], calls;
    double each;        /* instructions for each call */
    bool has_each;
    int64_t rank;
} TableRow;

typedef struct {
    bool is_difference, has_cycles;
    double whole;       /* what the percentages are of */
    GArray *rows;
} Table;

/* Returns @number with its thousands set apart. The caller frees the text. */
static char *format_number(int64_t number, bool has_sign)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, has_sign && number ? "%+" PRId64 : "%" PRId64,
                    number);
    for (gssize at = (gssize)text->len - 3;
         at > 0 && g_ascii_isdigit(text->str[at - 1]); at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return g_string_free(text, false);
}

static void append_number(GString *line, const Table *table, int64_t number,
                          int width)
{
    g_autofree char *text = format_number(number, table->is_difference);

    g_string_append_printf(line, " %*s", width - 1, text);
}

static void print_row(const Table *table, const TableRow *row, int64_t share)
{
    g_autoptr(GString) line = g_string_new(NULL);

    g_string_printf(line, table->is_difference ? "%+7.2f" : "%7.2f",
                    100 * (double)share / table->whole);
    for (int event = 0; event <= table->has_cycles; event++) {
        append_number(line, table, row->own[event], WIDTH);
        append_number(line, table, row->inclusive[event], WIDTH);
    }
    append_number(line, table, row->calls, 12);
    if (row->has_each) {
        g_string_append_printf(line, table->is_difference ? " %+11.1f" :
                               " %11.1f", row->each);
    } else {
        g_string_append_printf(line, " %11s", "-");
    }
    g_string_append_printf(line, "  %s", row->name);
    terminal_print_line(line->str);
}

static int highest_first(gconstpointer first, gconstpointer second)
{
    const TableRow *a = first, *b = second;

    return (llabs(a->rank) < llabs(b->rank)) - (llabs(a->rank) > llabs(b->rank))
           ?: strcmp(a->name, b->name);
}

static void print_highest(const Table *table, bool is_inclusive)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    TableRow *rows = (TableRow *)table->rows->data;

    for (guint i = 0; i < table->rows->len; i++) {
        rows[i].rank = (is_inclusive ? rows[i].inclusive :
                                       rows[i].own)[table->has_cycles];
    }
    g_array_sort(table->rows, highest_first);
    if (!table->rows->len || !rows[0].rank) {
        return;
    }
    note("by %s %s:", is_inclusive ? "inclusive" : "own",
         table->has_cycles ? "cycles" : "instructions");
    g_string_printf(heading, "%7s%*s%*s", "%", WIDTH, "own", WIDTH,
                    "inclusive");
    if (table->has_cycles) {
        g_string_append_printf(heading, "%*s%*s", WIDTH, "own cycles", WIDTH,
                               "incl. cycles");
    }
    g_string_append_printf(heading, "%12s%12s  function", "calls", "each");
    terminal_print_line(heading->str);
    for (guint i = 0; i < MIN(table->rows->len, ROWS) && rows[i].rank; i++) {
        print_row(table, &rows[i], rows[i].rank);
    }
}

static double each_call(const FunctionCost *cost)
{
    return cost->calls ?
           (double)cost->inclusive[INSTRUCTIONS] / (double)cost->calls : 0;
}

static void add_row(Table *table, const char *name, const Profile *profile,
                    const Profile *base)
{
    static const FunctionCost absent;
    const FunctionCost *now = g_hash_table_lookup(profile->functions, name);
    const FunctionCost *then = base ? g_hash_table_lookup(base->functions, name)
                                    : NULL;
    TableRow row = { .name = name };

    now = now ?: &absent;
    then = then ?: &absent;
    for (int event = 0; event < EVENTS; event++) {
        row.own[event] = (int64_t)(now->own[event] - then->own[event]);
        row.inclusive[event] = (int64_t)(now->inclusive[event] -
                                         then->inclusive[event]);
    }
    row.calls = (int64_t)(now->calls - then->calls);
    row.each = each_call(now) - each_call(then);
    row.has_each = now->calls || then->calls;
    if (!g_str_equal(name, ROOT_NAME)) {
        g_array_append_val(table->rows, row);
    }
}

static void print_total(const Profile *profile, const Profile *base, int event)
{
    const char *unit = event == CYCLES ? "cycles" : "instructions";
    int64_t total = (int64_t)profile->total[event];
    int64_t change = base ? total - (int64_t)base->total[event] : 0;
    g_autofree char *now = format_number(total, false);
    g_autofree char *more = format_number(llabs(change), false);

    if (!base) {
        note("the profile has %s %s", now, unit);
    } else if (!change) {
        note("the profile has %s %s, as many as the base", now, unit);
    } else {
        note("the profile has %s %s, %s %s than the base", now, unit, more,
             change > 0 ? "more" : "fewer");
    }
}

void table_print(const Profile *profile, const Profile *base)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(TableRow));
    Table table = {
        .is_difference = base, .rows = rows,
        .has_cycles = profile->has_cycles && (!base || base->has_cycles),
    };
    GHashTableIter iter;
    gpointer name;

    table.whole = (double)MAX((base ?: profile)->total[table.has_cycles], 1);
    g_hash_table_iter_init(&iter, profile->functions);
    while (g_hash_table_iter_next(&iter, &name, NULL)) {
        add_row(&table, name, profile, base);
    }
    g_hash_table_iter_init(&iter, (base ?: profile)->functions);
    while (g_hash_table_iter_next(&iter, &name, NULL)) {
        if (!g_hash_table_contains(profile->functions, name)) {
            add_row(&table, name, profile, base);
        }
    }
    for (int event = 0; event <= table.has_cycles; event++) {
        print_total(profile, base, event);
    }
    print_highest(&table, false);
    print_highest(&table, true);
}
