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

    tracefile_line(source, line)->has_statement = true;
    g_array_append_val(source_named(source)->branches, branch);
}

void tracefile_add_function(const char *source, uint32_t line, const char *name,
                            uint64_t calls)
{
    GHashTable *functions = source_named(source)->functions;
    NamedFunction *function = g_hash_table_lookup(functions, name);

    if (!function) {
        function = g_malloc0(sizeof(*function) + strlen(name) + 1);
        function->line = line;
        memcpy(function->name, name, strlen(name) + 1);
        g_hash_table_insert(functions, function->name, function);
    }
    function->calls += calls;
}

static int by_line_and_name(gconstpointer first, gconstpointer second)
{
    const NamedFunction *a = first, *b = second;

    return (a->line > b->line) - (a->line < b->line) ?:
           strcmp(a->name, b->name);
}

static void write_functions(FILE *out, const Source *source)
{
    g_autoptr(GList) all = g_list_sort(
        g_hash_table_get_values(source->functions), by_line_and_name);
    size_t run = 0;

    for (const GList *each = all; each; each = each->next) {
        const NamedFunction *function = each->data;
        g_autofree char *name = printable(function->name);

        g_strdelimit(name, ",", ';');
        fprintf(out, "FN:%u,%s\nFNDA:%" PRIu64 ",%s\n", function->line, name,
                function->calls, name);
        run += function->calls != 0;
    }
    fprintf(out, "FNF:%u\nFNH:%zu\n", g_list_length(all), run);
}

static int by_line_and_block(gconstpointer first, gconstpointer second)
{
    const Branch *a = first, *b = second;

    return (a->line > b->line) - (a->line < b->line) ?:
           (a->block > b->block) - (a->block < b->block);
}

/* Arm 0 goes on, and arm 1 is taken. A line whose branch has run has run. */
static void write_branches(FILE *out, const char *path, const Source *source)
{
    size_t arms_run = 0;

    g_array_sort(source->branches, by_line_and_block);
    for (guint i = 0; i < source->branches->len; i++) {
        const Branch *branch = &g_array_index(source->branches, Branch, i);
        const uint64_t arms[] = { branch->runs - branch->taken, branch->taken };
        LineCount *line = tracefile_line(path, branch->line);

        for (int arm = 0; arm < 2; arm++) {
            fprintf(out, branch->runs ? "BRDA:%u,%u,%d,%" PRIu64 "\n" :
                                        "BRDA:%u,%u,%d,-\n",
                    branch->line, branch->block, arm, arms[arm]);
            arms_run += arms[arm] != 0;
        }
        if (!line->entries) {
            line->at_least = MAX(line->at_least, branch->runs);
        }
    }
    fprintf(out, "BRF:%u\nBRH:%zu\n", 2 * source->branches->len, arms_run);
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

/* Returns how many of the lines have run. */
static size_t write_lines(FILE *out, const Source *source)
{
    g_autoptr(GList) numbers = g_list_sort(g_hash_table_get_keys(source->lines),
                                           by_number);
    size_t run = 0;

    for (const GList *each = numbers; each; each = each->next) {
        const LineCount *line = g_hash_table_lookup(source->lines, each->data);

        fprintf(out, "DA:%u,%" PRIu64 "\n", GPOINTER_TO_UINT(each->data),
                MAX(line->entries, line->at_least));
        run += line->entries || line->at_least;
    }
    fprintf(out, "LF:%u\nLH:%zu\n", g_hash_table_size(source->lines), run);
    return run;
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
        if (!g_hash_table_size(source->lines)) {
            continue;
        }
        fprintf(out, "TN:\nSF:%s\n", path);
        write_functions(out, source);
        write_branches(out, each->data, source);
        totals.lines_run += write_lines(out, source);
        fputs("end_of_record\n", out);
        totals.lines += g_hash_table_size(source->lines);
        totals.files++;
        totals.missing_files += access(path, R_OK) < 0;
    }
    return totals;
}
