/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes coverage in the format that geninfo(1) describes. */
#include "counts/tracefile.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/terminal.h"

typedef struct {
    uint32_t line;
    /* From the branch's address, so that lcov can merge runs of one binary */
    uint32_t block;
    uint64_t runs, taken;
} Branch;

typedef struct {
    uint32_t line;
    uint64_t calls;
    char name[];
} NamedFunction;

typedef struct {
    GHashTable *lines;      /* of LineCount, by number */
    GHashTable *functions;  /* by name */
    GArray *branches;
} Source;

static GHashTable *sources;

static Source *source_named(const char *path)
{
    Source *source;

    sources = sources ?: g_hash_table_new(NULL, NULL);
    source = g_hash_table_lookup(sources, path);
    if (!source) {
        source = g_new(Source, 1);
        source->lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        source->functions = g_hash_table_new(g_str_hash, g_str_equal);
        source->branches = g_array_new(false, false, sizeof(Branch));
        g_hash_table_insert(sources, (char *)path, source);
    }
    return source;
}

LineCount *tracefile_line(const char *source, uint32_t line)
{
    GHashTable *lines = source_named(source)->lines;
    LineCount *count = g_hash_table_lookup(lines, GUINT_TO_POINTER(line));

    if (!count) {
        count = g_new0(LineCount, 1);
        g_hash_table_insert(lines, GUINT_TO_POINTER(line), count);
    }
    return count;
}

void tracefile_add_branch(const char *source, uint32_t line, uint64_t address,
                          uint64_t runs, uint64_t taken)
{
    Branch branch = { line, address / 4 % (1 << 30), runs, taken };
    LineCount *count = tracefile_line(source, line);

    count->has_statement = true;
    count->has_branched |= runs != 0;
    count->at_least = MAX(count->at_least, runs);
    g_array_append_val(source_named(source)->branches, branch);
}

void tracefile_add_function(const char *source, uint32_t line, const char *name,
                            uint64_t calls)
{
    GHashTable *functions = source_named(source)->functions;
    NamedFunction *function = g_hash_table_lookup(functions, name);
    LineCount *count;

    if (!function) {
        function = g_malloc0(sizeof(*function) + strlen(name) + 1);
        function->line = line;
        memcpy(function->name, name, strlen(name) + 1);
        g_hash_table_insert(functions, function->name, function);
    }
    function->calls += calls;
    /* As in gcov, the line with the function's name counts its calls. */
    count = tracefile_line(source, function->line);
    count->has_statement = count->has_code = true;
    count->at_least = MAX(count->at_least, function->calls);
}

static int by_line_and_name(gconstpointer first, gconstpointer second)
{
    const NamedFunction *a = first, *b = second;

    return (a->line > b->line) - (a->line < b->line) ?:
           strcmp(a->name, b->name);
}

static int by_line_and_block(gconstpointer first, gconstpointer second)
{
    const Branch *a = first, *b = second;

    return (a->line > b->line) - (a->line < b->line) ?:
           (a->block > b->block) - (a->block < b->block);
}

static int by_number(gconstpointer a, gconstpointer b)
{
    return (a > b) - (a < b);
}

static gboolean is_unlisted(gpointer number, gpointer count, gpointer unused)
{
    const LineCount *line = count;

    return !line->has_statement || !line->has_code;
}

static uint64_t count_of(const Source *source, uint32_t number)
{
    const LineCount *line = g_hash_table_lookup(source->lines,
                                                GUINT_TO_POINTER(number));

    return line->entries ?: line->at_least;
}

/*
 * An optimised function may be entered past its first instruction. The function
 * has run if any line has, from its own up to the next function's.
 */
static void reconcile_functions(const Source *source, const GList *functions,
                                const GList *numbers)
{
    for (const GList *each = functions; each; each = each->next) {
        NamedFunction *function = each->data;
        uint32_t end = each->next ? ((NamedFunction *)each->next->data)->line
                                  : UINT32_MAX;
        uint64_t first_count = 0;

        for (; numbers && GPOINTER_TO_UINT(numbers->data) < end;
             numbers = numbers->next) {
            uint32_t number = GPOINTER_TO_UINT(numbers->data);

            if (number >= function->line && !first_count) {
                first_count = count_of(source, number);
            }
        }
        /* One macro may make several functions, which share their line. */
        for (const GList *other = each; other && first_count &&
             ((NamedFunction *)other->data)->line == function->line;
             other = other->prev) {
            first_count *= !((NamedFunction *)other->data)->calls;
        }
        function->calls += first_count;
    }
}

static void write_functions(FILE *out, const GList *functions)
{
    size_t found = 0, run = 0;

    for (const GList *each = functions; each; each = each->next) {
        const NamedFunction *function = each->data;
        g_autofree char *name = printable(function->name);

        g_strdelimit(name, ",", ';');
        fprintf(out, "FN:%u,%s\nFNDA:%" PRIu64 ",%s\n", function->line, name,
                function->calls, name);
        found++;
        run += function->calls != 0;
    }
    fprintf(out, "FNF:%zu\nFNH:%zu\n", found, run);
}

/* lcov 2 refuses a line that has run if none of its branches has. */
static void write_branches(FILE *out, const Source *source)
{
    const Branch *all = (const Branch *)source->branches->data;
    size_t arms = 0, arms_run = 0;

    g_array_sort(source->branches, by_line_and_block);
    for (const Branch *b = all; b < all + source->branches->len; b++) {
        const LineCount *line = g_hash_table_lookup(source->lines,
                                                    GUINT_TO_POINTER(b->line));
        const uint64_t counts[] = { b->runs - b->taken, b->taken };

        if (count_of(source, b->line) && !line->has_branched) {
            continue;
        }
        for (size_t arm = 0; arm < G_N_ELEMENTS(counts); arm++) {
            fprintf(out, b->runs ? "BRDA:%u,%u,%zu,%" PRIu64 "\n" :
                                   "BRDA:%u,%u,%zu,-\n",
                    b->line, b->block, arm, counts[arm]);
            arms++;
            arms_run += counts[arm] != 0;
        }
    }
    fprintf(out, "BRF:%zu\nBRH:%zu\n", arms, arms_run);
}

static void write_source(FILE *out, const Source *source,
                         TracefileTotals *totals)
{
    g_autoptr(GList) functions = g_list_sort(
        g_hash_table_get_values(source->functions), by_line_and_name);
    g_autoptr(GList) numbers = g_list_sort(g_hash_table_get_keys(source->lines),
                                           by_number);
    size_t run = 0;

    reconcile_functions(source, functions, numbers);
    write_functions(out, functions);
    write_branches(out, source);
    for (const GList *each = numbers; each; each = each->next) {
        uint32_t number = GPOINTER_TO_UINT(each->data);

        fprintf(out, "DA:%u,%" PRIu64 "\n", number, count_of(source, number));
        run += count_of(source, number) != 0;
    }
    fprintf(out, "LF:%u\nLH:%zu\n", g_hash_table_size(source->lines), run);
    totals->lines += g_hash_table_size(source->lines);
    totals->lines_run += run;
}

TracefileTotals tracefile_write(FILE *out)
{
    g_autoptr(GList) paths = sources ? g_list_sort(
        g_hash_table_get_keys(sources), (GCompareFunc)strcmp) : NULL;
    TracefileTotals totals = { 0 };

    for (const GList *each = paths; each; each = each->next) {
        const Source *source = source_named(each->data);
        g_autofree char *path = g_strdelimit(g_strdup(each->data), "\r\n", '?');

        g_hash_table_foreach_remove(source->lines, is_unlisted, NULL);
        if (g_hash_table_size(source->lines)) {
            fprintf(out, "TN:\nSF:%s\n", path);
            write_source(out, source, &totals);
            fputs("end_of_record\n", out);
            totals.files++;
            totals.missing_files += access(path, R_OK) < 0;
        }
    }
    return totals;
}
