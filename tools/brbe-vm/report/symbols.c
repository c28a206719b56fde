/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Parses a System.map, and looks its symbols up by name and by address. */
#include "report/symbols.h"

#include <inttypes.h>
#include <string.h>

#include "base/sorted.h"
#include "base/util.h"

static void clear_symbol(gpointer symbol)
{
    g_free(((Symbol *)symbol)->name);
}

GArray *symbols_load(const char *path)
{
    GArray *symbols = g_array_new(false, false, sizeof(Symbol));
    g_auto(GStrv) lines = read_lines(path);

    g_array_set_clear_func(symbols, clear_symbol);
    /* Each line is "ADDRESS TYPE NAME"; a tab and its module may follow. */
    for (char **line = lines; line && *line; line++) {
        char *rest;
        Symbol symbol = { .address = g_ascii_strtoull(*line, &rest, 16) };

        if (rest != *line && strlen(rest) > 3 && !strchr(rest, '\t')) {
            symbol.is_code = strchr("tTwW", rest[1]);
            symbol.name = g_strdup(rest + 3);
            g_array_append_val(symbols, symbol);
        }
    }
    g_array_sort(symbols, by_address);
    return symbols;
}

uint64_t symbols_address(const GArray *symbols, const char *name)
{
    for (guint i = 0; i < symbols->len; i++) {
        if (g_str_equal(g_array_index(symbols, Symbol, i).name, name)) {
            return g_array_index(symbols, Symbol, i).address;
        }
    }
    return 0;
}

uint64_t symbols_image_base(const GArray *symbols)
{
    return symbols_address(symbols, "_stext") & ~(IMAGE_ALIGNMENT - 1);
}

char *symbols_name(const GArray *symbols, uint64_t address)
{
    size_t below = count_up_to(symbols, address);

    /* Nothing says where the last symbol ends. */
    if (below > 0 && below < symbols->len) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, below - 1);

        if (symbol->is_code) {
            return g_strdup_printf("%s+0x%" PRIx64, symbol->name,
                                   address - symbol->address);
        }
    }
    return NULL;
}
