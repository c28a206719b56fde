/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report/places.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "report/symbol-cache.h"
#include "report/symbols.h"

/* No module's code is larger, so an address beyond that is not a module's. */
#define MAX_SECTION_SIZE (64 << 20)

typedef struct {
    uint64_t address;
    char module[64];
    char name[64];
} Section;

static const Kernel *kernel;
static GArray *sections;
static uint64_t physical_base;
static GHashTable *files;

void places_start(const Kernel *running)
{
    kernel = running;
    sections = g_array_new(false, false, sizeof(Section));
    files = g_hash_table_new(g_str_hash, g_str_equal);
}

void places_set_layout(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    g_array_set_size(sections, 0);
    for (char **line = lines; *line; line++) {
        Section section;
        int fields = sscanf(*line, "%" SCNx64 " %63[!-.0-~] %63[!-~]",
                            &section.address, section.module, section.name);

        if (fields == 1) {
            physical_base = section.address & ~(IMAGE_ALIGNMENT - 1);
        } else if (fields == 3) {
            g_array_append_val(sections, section);
        }
    }
}

static const GArray *kernel_symbols(void)
{
    static GArray *symbols;

    /* A kernel with no System.map has none until it has sent them. */
    if (!symbols || !symbols->len) {
        g_autofree char *system_map = symbol_cache_system_map(kernel);

        g_clear_pointer(&symbols, g_array_unref);
        symbols = symbols_load(system_map);
    }
    return symbols;
}

uint64_t places_linked_address(uint64_t physical)
{
    uint64_t base = symbols_image_base(kernel_symbols());

    return base && physical_base ? base + physical - physical_base : 0;
}

static SourceFile *open_once(const char *path)
{
    if (path && !g_hash_table_contains(files, path)) {
        g_hash_table_insert(files, g_strdup(path), source_file_open(path));
    }
    return path ? g_hash_table_lookup(files, path) : NULL;
}

/* Linux has '_' in a module's name wherever its file has '-'. */
static bool is_file_of(const char *path, const char *module)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *start = g_strconcat(module, ".ko", NULL);

    return g_str_has_prefix(g_strdelimit(name, "-", '_'), start);
}

/* One in the current directory comes first: it was built to be loaded. */
static char *module_path(const char *module)
{
    g_autoptr(GDir) here = g_dir_open(".", 0, NULL);
    g_autofree char *index =
        kernel->modules ? find_in(kernel->modules, "modules.dep") : NULL;
    g_auto(GStrv) lines = read_lines(index);

    for (const char *name; here && (name = g_dir_read_name(here));) {
        if (g_str_has_suffix(name, ".ko") && is_file_of(name, module)) {
            return g_strdup(name);
        }
    }
    for (char **line = lines; line && *line; line++) {
        *strchrnul(*line, ':') = '\0';
        if (is_file_of(*line, module)) {
            return g_build_filename(kernel->modules, *line, NULL);
        }
    }
    return NULL;
}

static const Section *section_below(uint64_t address, bool is_init)
{
    const Section *best = NULL;

    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);

        if (address - section->address < MAX_SECTION_SIZE &&
            g_str_has_prefix(section->name, ".init") == is_init &&
            (!best || section->address > best->address)) {
            best = section;
        }
    }
    return best;
}

static void look_in_modules(Place *place, uint64_t loaded, bool in_init)
{
    const Section *section = section_below(loaded, in_init);
    g_autofree char *path = section ? module_path(section->module) : NULL;
    SourceFile *file = open_once(path);
    uint64_t offset = section ? loaded - section->address : 0;
    uint64_t address =
        file ? source_file_address(file, section->name, offset) : 0;

    if (address) {
        place->symbol = source_file_symbol(file, address);
        place->frames = source_file_frames(file, address);
    } else if (section && !file) {
        place->symbol = g_strdup_printf("%s+0x%" PRIx64, section->name, offset);
    }
    place->module = place->symbol ? g_strdup(section->module) : NULL;
}

Place *place_find(uint64_t address)
{
    Place *place = g_new0(Place, 1);

    place->symbol = symbols_name(kernel_symbols(), address);
    if (place->symbol) {
        place->frames = source_file_frames(open_once(kernel->vmlinux), address);
        return place;
    }
    look_in_modules(place, address, false);
    /* Last, since Linux frees those, and gives their addresses to others */
    if (!place->frames && !place->symbol) {
        look_in_modules(place, address, true);
    }
    place->frames = place->frames ?: source_file_frames(NULL, 0);
    return place;
}

void place_free(Place *place)
{
    g_free(place->symbol);
    g_free(place->module);
    g_array_unref(place->frames);
    g_free(place);
}
