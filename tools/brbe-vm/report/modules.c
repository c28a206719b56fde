/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Walks Linux's list of modules in the guest's memory, for their symbols. */
#include "report/modules.h"

#include <elf.h>
#include <inttypes.h>
#include <string.h>

#include "base/qmp.h"

/* Limits, since the guest's memory may be damaged */
#define MAX_MODULES 512
#define MAX_SYMBOLS (1 << 17)
#define MAX_NAMES_SIZE (16 << 20)
#define SMALLEST_PAGE 4096

/* The start of Linux's struct module, which has not changed; @rest varies. */
typedef struct {
    uint64_t state;
    uint64_t next, previous;
    char name[56];
    uint64_t rest[120];
} Module;

/* Linux's struct mod_kallsyms */
typedef struct {
    uint64_t symbols;
    uint32_t count;
    uint64_t names;
} SymbolTable;

static unsigned cpu_count;

/* Tries each CPU: a CPU in firmware or a hypervisor cannot see the kernel. */
static GBytes *read_memory(uint64_t address, size_t size)
{
    GBytes *bytes = NULL;

    for (unsigned cpu = 0; cpu < cpu_count && !bytes; cpu++) {
        bytes = qmp_fetch("memsave", "\"val\": %" PRIu64 ", \"size\": %zu, "
                          "\"cpu-index\": %u", address, size, cpu);
    }
    return bytes;
}

static bool read_into(void *buffer, uint64_t address, size_t size)
{
    g_autoptr(GBytes) bytes = read_memory(address, size);
    const void *data = bytes ? g_bytes_get_region(bytes, size, 0, 1) : NULL;

    return data && memcpy(buffer, data, size);
}

/*
 * In struct module, the pointer to the table in use comes just before the table
 * of core symbols. That table can be recognised, since its names start where
 * its symbols end.
 */
static bool find_table(const Module *module, SymbolTable *table)
{
    for (size_t i = 0; i + 3 < G_N_ELEMENTS(module->rest); i++) {
        memcpy(table, &module->rest[i + 1], sizeof(*table));
        if (table->count &&
            table->names == table->symbols + table->count * sizeof(Elf64_Sym)) {
            return read_into(table, module->rest[i], sizeof(*table)) &&
                   table->count && table->count <= MAX_SYMBOLS;
        }
    }
    return false;
}

static const char *keep_name(const char *name, size_t most)
{
    g_autofree char *copy = g_strndup(name, most);

    return g_intern_string(copy);
}

static void add_functions(GArray *functions, const Module *module,
                          SymbolTable table)
{
    Elf64_Sym *symbols = g_new0(Elf64_Sym, table.count);
    size_t size = 0;
    char *names;

    read_into(symbols, table.symbols, table.count * sizeof(*symbols));
    for (size_t i = 0; i < table.count; i++) {
        size = MAX(size, MIN(symbols[i].st_name, MAX_NAMES_SIZE));
    }
    size += SMALLEST_PAGE - (table.names + size) % SMALLEST_PAGE;
    names = g_malloc0(size);
    read_into(names, table.names, size);
    for (const Elf64_Sym *s = symbols; s < symbols + table.count; s++) {
        if (ELF64_ST_TYPE(s->st_info) == STT_FUNC && s->st_name < size) {
            const char *name = names + s->st_name;
            ModuleFunction function = {
                .address = s->st_value, .size = s->st_size,
                .name = keep_name(name, strnlen(name, size - s->st_name)),
                .module = keep_name(module->name, sizeof(module->name)),
            };

            g_array_append_val(functions, function);
        }
    }
    g_free(names);
    g_free(symbols);
}

GArray *modules_read_functions(uint64_t list, unsigned cpus)
{
    GArray *functions = g_array_new(false, false, sizeof(ModuleFunction));
    Module module = { .next = list };
    SymbolTable table;

    cpu_count = cpus;
    if (list) {
        read_into(&module.next, list, sizeof(module.next));
    }
    for (int i = 0; i < MAX_MODULES && module.next != list &&
         read_into(&module, module.next - offsetof(Module, next),
                   sizeof(module)); i++) {
        if (find_table(&module, &table)) {
            add_functions(functions, &module, table);
        }
    }
    return functions;
}
