/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds which of the kernel, a module, KVM's nVHE code and the files of
 * --symbols holds an address, and the ELF file that has the source lines.
 */
#include "report/places.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "report/added-symbols.h"
#include "report/module-file.h"
#include "report/modules.h"
#include "report/symbol-cache.h"
#include "report/symbols.h"

/* An address further than this from a section's start is not in the module. */
#define MAX_SECTION_SIZE (64 << 20)

#define RAM_BASE 0x40000000
#define RAM_LIMIT (256ULL << 30)
/* Where QEMU loads an Image, unless firmware does the loading */
#define USUAL_PHYSICAL_BASE (RAM_BASE + IMAGE_ALIGNMENT)
/*
 * An Image's code fits within this mask, and KVM's nVHE addresses have the same
 * low bits as the physical addresses.
 */
#define IMAGE_OFFSET_MASK ((64 << 20) - 1)

typedef struct {
    uint64_t address;
    char module[64];
    char name[64];
} Section;

static const Kernel *kernel;
static unsigned cpus;
static GArray *sections, *functions;
static uint64_t physical_base;
static GHashTable *files;

void places_start(const GuestPlan *plan)
{
    kernel = &plan->kernel;
    cpus = plan->options->cpus;
    physical_base = plan->options->firmware ? 0 : USUAL_PHYSICAL_BASE;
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

    /* A kernel with no System.map has no symbols until the guest sends them. */
    if (!symbols || (!symbols->len && !functions)) {
        g_autofree char *system_map = symbol_cache_system_map(kernel);

        g_clear_pointer(&symbols, g_array_unref);
        symbols = symbols_load(system_map);
    }
    return symbols;
}

uint64_t places_address_of(const char *symbol)
{
    return symbols_address(kernel_symbols(), symbol);
}

void places_read_modules(void)
{
    functions = functions ?:
                modules_read_functions(places_address_of("modules"), cpus);
}

uint64_t places_linked_address(uint64_t physical)
{
    static uint64_t base;

    base = base ?: symbols_image_base(kernel_symbols());
    return base && physical_base ? base + physical - physical_base : 0;
}

static SourceFile *open_once(const char *path)
{
    if (path && !g_hash_table_contains(files, path)) {
        g_hash_table_insert(files, g_strdup(path), source_file_open(path));
    }
    return path ? g_hash_table_lookup(files, path) : NULL;
}

static SourceFile *module_file(const char *module)
{
    if (!g_hash_table_contains(files, module)) {
        g_autofree char *path = module_file_find(kernel, module);

        g_hash_table_insert(files, g_strdup(module), open_once(path));
    }
    return g_hash_table_lookup(files, module);
}

GStrv places_module_debug_files(void)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    const char *last = NULL;

    for (guint i = 0; i < functions->len; i++) {
        const char *name = g_array_index(functions, ModuleFunction, i).module;
        SourceFile *file = name == last ? NULL : module_file(name);

        if (file && source_file_debug_path(file)) {
            g_strv_builder_add(paths, source_file_debug_path(file));
        }
        last = name;
    }
    return g_strv_builder_end(paths);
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

static bool look_in_sections(Place *place, uint64_t loaded, bool in_init)
{
    const Section *section = section_below(loaded, in_init);
    SourceFile *file = section ? module_file(section->module) : NULL;
    uint64_t offset = section ? loaded - section->address : 0;
    uint64_t address =
        file ? source_file_address(file, section->name, offset) : 0;

    if (address) {
        *place = (Place) {
            .symbol = source_file_symbol(file, address),
            .file = file, .address_in_file = address,
        };
    } else if (section && !file) {
        place->symbol = g_strdup_printf("%s+0x%" PRIx64, section->name, offset);
    }
    place->module = place->symbol ? g_strdup(section->module) : NULL;
    return place->symbol;
}

static bool look_in_functions(Place *place, uint64_t loaded)
{
    for (guint i = 0; functions && i < functions->len; i++) {
        const ModuleFunction *f = &g_array_index(functions, ModuleFunction, i);
        uint64_t offset = loaded - f->address;

        if (offset < f->size) {
            SourceFile *file = module_file(f->module);
            uint64_t start = file ? source_file_function(file, f->name) : 0;

            *place = (Place) {
                .symbol = g_strdup_printf("%s+0x%" PRIx64, f->name, offset),
                .module = g_strdup(f->module),
                .file = start ? file : NULL, .address_in_file = start + offset,
            };
            return true;
        }
    }
    return false;
}

static bool look_in_kernel(Place *place, uint64_t linked, const char *prefix)
{
    g_autofree char *symbol = symbols_name(kernel_symbols(), linked);

    if (!symbol || !g_str_has_prefix(symbol, prefix)) {
        return false;
    }
    *place = (Place) {
        .symbol = g_steal_pointer(&symbol),
        .file = open_once(kernel->vmlinux), .address_in_file = linked,
    };
    return true;
}

static bool look_in_added(Place *place, uint64_t loaded)
{
    const AddedSymbols *added;

    for (unsigned i = 0; !place->symbol && (added = added_symbols_get(i));
         i++) {
        uint64_t address = loaded - added->bias;
        char *symbol = source_file_has_code_at(added->file, address) ?
                       source_file_symbol(added->file, address) : NULL;

        if (symbol) {
            *place = (Place) {
                .symbol = symbol, .module = g_path_get_basename(added->path),
                .file = added->file, .address_in_file = address,
            };
        }
    }
    return place->symbol;
}

static bool has_image_at(uint64_t physical)
{
    static GHashTable *probed;
    gpointer key = GSIZE_TO_POINTER(physical);

    probed = probed ?: g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(probed, key)) {
        g_autoptr(GBytes) header = qmp_fetch("pmemsave", "\"val\": %" PRIu64
                                             ", \"size\": 64", physical);

        g_hash_table_insert(probed, key, GINT_TO_POINTER(
            header && bytes_contain(header, "ARM\x64", 4)));
    }
    return g_hash_table_lookup(probed, key);
}

/* Firmware puts the Image where it likes, so look for its header. */
static void find_image_below(uint64_t physical)
{
    for (uint64_t base = physical & ~(IMAGE_ALIGNMENT - 1);
         base >= RAM_BASE && physical - base <= IMAGE_OFFSET_MASK &&
         !physical_base; base -= IMAGE_ALIGNMENT) {
        physical_base = has_image_at(base) ? base : 0;
    }
}

Place place_find(uint64_t address, unsigned el)
{
    Place place = { 0 };
    uint64_t offset;

    if (look_in_added(&place, address)) {
        return place;
    }
    /* QEMU may be asked only after the run, when @functions has been read. */
    if (functions && (el == 1 || el == 2) && address < RAM_LIMIT) {
        find_image_below(address);
    }
    offset = address - physical_base;
    if (address >> 63) {
        /* Init sections come last: Linux frees them and reuses their space. */
        (void)(look_in_kernel(&place, address, "") ||
               look_in_functions(&place, address) ||
               look_in_sections(&place, address, false) ||
               look_in_sections(&place, address, true));
    } else if ((el == 1 || el == 2) && offset <= IMAGE_OFFSET_MASK) {
        look_in_kernel(&place, places_linked_address(address), "");
    } else if (el == 2) {
        look_in_kernel(&place, places_linked_address(physical_base +
                       (offset & IMAGE_OFFSET_MASK)), HYPERVISOR_PREFIX);
    }
    return place;
}

static char *name_of(const Place *place, uint64_t address)
{
    g_autofree char *name = NULL;

    if (!place->symbol) {
        return g_strdup_printf("0x%" PRIx64, address);
    }
    name = place->module ?
           g_strdup_printf("%s [%s]", place->symbol, place->module) :
           g_strdup(place->symbol);
    return printable(name);
}

char *place_describe(uint64_t address, unsigned el)
{
    g_auto(Place) place = place_find(address, el);

    return name_of(&place, address);
}

char *place_describe_with_line(uint64_t address, unsigned el)
{
    g_auto(Place) place = place_find(address, el);
    g_autoptr(GArray) frames = source_file_frames(place.file,
                                                  place.address_in_file);
    g_autofree char *name = name_of(&place, address);
    g_autoptr(GString) text = g_string_new(name);

    for (guint i = frames->len; i-- > 0;) {
        const SourceFrame *frame = &g_array_index(frames, SourceFrame, i);

        if (i == frames->len - 1 && frame->line) {
            g_string_append_printf(text, " at %s", frame->line);
        } else if (i == 0 && frame->function && frame->line) {
            g_string_append_printf(text, ", in %s at %s", frame->function,
                                   frame->line);
        }
    }
    return printable(text->str);
}

void place_clear(Place *place)
{
    g_free(place->symbol);
    g_free(place->module);
}
