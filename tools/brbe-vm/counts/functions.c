/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Divides an object into functions, by its symbols and by its calls. */
#include "counts/functions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "counts/plt.h"
#include "report/symbols.h"

/* In libstdc++, as the Itanium C++ ABI defines it */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

/* Whether @name marks a section's edge or a module's entry, as _stext does */
static bool is_marker(const char *name)
{
    if (g_str_equal(name, "init_module") ||
        g_str_equal(name, "cleanup_module")) {
        return true;
    }
    return name[0] == '_' && (g_str_has_suffix(name, "text") ||
                              g_str_has_suffix(name, "text_start") ||
                              g_str_has_suffix(name, "_begin") ||
                              g_str_has_suffix(name, "_end"));
}

/* Of several names for one address, the plainest comes first. */
static int by_address_and_merit(gconstpointer first, gconstpointer second)
{
    const Label *a = first, *b = second;

    return by_address(a, b) ?: !a->size - !b->size ?:
           is_marker(a->name) - is_marker(b->name) ?:
           (int)strspn(a->name, "_") - (int)strspn(b->name, "_") ?:
           (int)strlen(a->name) - (int)strlen(b->name) ?:
           strcmp(a->name, b->name);
}

static void add_elf_labels(GArray *labels, const Object *object)
{
    Dwfl_Module *module = source_file_module(object->file);

    for (int i = dwfl_module_getsymtab(module); i-- > 1;) {
        GElf_Word section;
        GElf_Sym symbol;
        Label label;
        int type;

        label.name = dwfl_module_getsym_info(module, i, &symbol, &label.address,
                                             &section, NULL, NULL);
        label.size = symbol.st_size;
        type = GELF_ST_TYPE(symbol.st_info);
        /* $x and $d mark code and data. Linux gives some of them prefixes. */
        if (label.name && *label.name && section != SHN_UNDEF &&
            section != SHN_ABS && object_piece_at(object, label.address) &&
            (type == STT_FUNC || type == STT_GNU_IFUNC ||
             (type == STT_NOTYPE && !strpbrk(label.name, "$.")))) {
            g_array_append_val(labels, label);
        }
    }
}

static GArray *list_labels(const Object *object)
{
    GArray *labels = g_array_new(false, false, sizeof(Label));
    const GArray *symbols = object->symbols;

    if (object->file) {
        add_elf_labels(labels, object);
        symbols = labels->len ? NULL : symbols;
        plt_add_labels(object, labels);
    }
    for (guint i = 0; symbols && i < symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        Label label = { symbol->address, 0, symbol->name };

        if (symbol->is_code) {
            g_array_append_val(labels, label);
        }
    }
    g_array_sort(labels, by_address_and_merit);
    return labels;
}

static Function *last_of(GArray *functions)
{
    return &g_array_index(functions, Function, functions->len - 1);
}

/* Adds @function, in place of the last if that has the same address. */
static void append(GArray *functions, Function function)
{
    if (functions->len && last_of(functions)->address == function.address) {
        g_array_set_size(functions, functions->len - 1);
    }
    g_array_append_val(functions, function);
}

static GArray *functions_of_labels(const GArray *labels)
{
    GArray *functions = g_array_new(false, false, sizeof(Function));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    uint64_t free_from = 0;

    append(functions, (Function) { 0 });
    for (guint i = 0; i < labels->len; i++) {
        const Label *label = &g_array_index(labels, Label, i);
        unsigned namesakes;

        if (label->address < free_from) {
            continue;
        }
        namesakes = GPOINTER_TO_UINT(g_hash_table_lookup(seen, label->name));
        g_hash_table_insert(seen, (char *)label->name,
                            GUINT_TO_POINTER(namesakes + 1));
        append(functions, (Function) {
            label->address, label->name, .namesakes = namesakes,
        });
        free_from = label->address + MIN(label->size ?: 1, ~label->address);
        if (label->size) {
            append(functions, (Function) { .address = free_from });
        }
    }
    return functions;
}

void functions_load(Object *object, const GArray *entries)
{
    g_autoptr(GArray) labels = list_labels(object);
    g_autoptr(GArray) named = functions_of_labels(labels);
    g_autoptr(GArray) called = entries ? g_array_copy((GArray *)entries) :
                               g_array_new(false, false, sizeof(uint64_t));
    guint next = 0;

    g_array_sort(called, by_address);
    g_clear_pointer(&object->functions, g_array_unref);
    object->functions = g_array_new(false, false, sizeof(Function));
    for (guint i = 0; i < named->len; i++) {
        const Function *whole = &g_array_index(named, Function, i);
        Function part = *whole;

        append(object->functions, part);
        for (; next < called->len; next++) {
            part.address = g_array_index(called, uint64_t, next);
            part.offset = part.address - whole->address;
            if (i + 1 < named->len && part.address >= whole[1].address) {
                break;
            }
            append(object->functions, part);
        }
    }
}

Function *function_at(const Object *object, uint64_t address)
{
    return &g_array_index(object->functions, Function,
                          count_up_to(object->functions, address) - 1);
}

uint64_t function_end(const Object *object, const Function *function)
{
    return function == last_of(object->functions) ? UINT64_MAX
                                                  : function[1].address;
}

char *function_name(const Function *function)
{
    GString *name = g_string_new(NULL);
    char *demangled = NULL;

    if (!function->symbol) {
        g_string_printf(name, "0x%" PRIx64, function->address);
        return g_string_free(name, false);
    }
    if (g_str_has_prefix(function->symbol, "_Z")) {
        demangled = __cxa_demangle(function->symbol, NULL, NULL, NULL);
    }
    g_string_append(name, demangled ?: function->symbol);
    free(demangled);
    if (function->namesakes) {
        g_string_append_printf(name, "#%u", function->namesakes + 1);
    }
    if (function->offset) {
        g_string_append_printf(name, "+0x%" PRIx64, function->offset);
    }
    return g_string_free(name, false);
}
