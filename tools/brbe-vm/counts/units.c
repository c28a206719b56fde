/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Walks an object's debugging information, in bounded memory. */
#include "counts/units.h"

#include <dwarf.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "counts/functions.h"

/* libdw keeps each line table until its handle is closed. */
#define ROWS_PER_HANDLE (1 << 19)
#define MAX_NESTING 256

/* The compiler's own directory may be relative, or have moved to the tree. */
static char *find_source(const Object *object, const char *directory,
                         const char *name)
{
    size_t length = strlen(directory);
    bool is_below = g_str_has_prefix(name, directory) && name[length] == '/';
    const char *relative = is_below ? name + length + 1 :
                           g_path_is_absolute(name) ? NULL : name;
    g_autofree char *moved = relative && object->tree ?
        g_canonicalize_filename(relative, object->tree) : NULL;
    g_autofree char *path = relative ? g_build_filename(directory, relative,
                                                        NULL) : g_strdup(name);
    g_autofree char *plain = g_canonicalize_filename(path, "/");

    if (moved && access(moved, F_OK) == 0) {
        return g_steal_pointer(&moved);
    }
    return g_strdup(plain + !g_path_is_absolute(path));
}

/* @name must last as long as @unit. GCC gives <built-in> as a file. */
static const char *source_path(Unit *unit, const char *name)
{
    static GHashTable *found;
    const char *path = g_hash_table_lookup(unit->sources, name), *directory;
    char *key;

    if (path || !name || g_str_has_suffix(name, ">")) {
        return path;
    }
    directory = source_text_of(&unit->die, DW_AT_comp_dir) ?: ".";
    key = g_strjoin("\n", unit->object->tree ?: "", directory, name, NULL);
    found = found ?: g_hash_table_new(g_str_hash, g_str_equal);
    path = g_hash_table_lookup(found, key);
    if (path) {
        g_free(key);
    } else {
        g_autofree char *source = find_source(unit->object, directory, name);

        path = g_intern_string(source);
        g_hash_table_insert(found, key, (char *)path);
    }
    g_hash_table_insert(unit->sources, (char *)name, (char *)path);
    return path;
}

const char *unit_source_of(Unit *unit, Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Files *files;
    Dwarf_Word index;
    Dwarf_Die owner;

    /* After link-time optimisation, the attribute may be another unit's. */
    if (dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &index) ||
        !dwarf_cu_die(attribute.cu, &owner, NULL, NULL, NULL, NULL, NULL,
                      NULL) || dwarf_getsrcfiles(&owner, &files, NULL)) {
        return NULL;
    }
    return source_path(unit, dwarf_filesrc(files, index, NULL, NULL));
}

/*
 * The linker leaves the code that it discards at address 0. Firmware has real
 * code there too, which ends where its function does.
 */
static bool is_real(const Unit *unit, Range range)
{
    const Function *first = function_at(unit->object, 0);

    return range.start < range.end &&
           object_piece_at(unit->object, range.start) &&
           object_piece_at(unit->object, range.end - 1) &&
           (range.start || !first->symbol ||
            function_end(unit->object, first) == range.end);
}

static void list_ranges(const Unit *unit, Dwarf_Die *die, GArray *ranges)
{
    ptrdiff_t next = 0;
    Dwarf_Addr base;
    Range range;

    g_array_set_size(ranges, 0);
    while ((next = dwarf_ranges(die, next, &base, &range.start,
                                &range.end)) > 0) {
        range = (Range) { range.start + unit->bias, range.end + unit->bias };
        if (is_real(unit, range)) {
            g_array_append_val(ranges, range);
        }
    }
}

static bool has_run(const Object *object, const GArray *ranges)
{
    for (guint i = 0; i < ranges->len; i++) {
        Range range = g_array_index(ranges, Range, i);

        if (object_next_retired(object, &range.start, range.end)) {
            return true;
        }
    }
    return false;
}

/* @ranges are the unit's, sorted. Returns the size of the whole table. */
static size_t read_rows(Unit *unit, const GArray *ranges)
{
    Dwarf_Lines *lines;
    size_t count = 0;

    g_array_set_size(unit->rows, 0);
    if (dwarf_getsrclines(&unit->die, &lines, &count)) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        bool ends_sequence = true;
        const Range *range;
        Row row = { 0 };
        size_t below;
        int number = 0;

        dwarf_lineendsequence(line, &ends_sequence);
        dwarf_lineaddr(line, &row.address);
        row.address += unit->bias;
        below = count_up_to(ranges, row.address);
        range = below ? &g_array_index(ranges, Range, below - 1) : NULL;
        if (ends_sequence || !range || row.address >= range->end) {
            continue;
        }
        dwarf_lineaddr(dwarf_onesrcline(lines, i + 1), &row.end);
        dwarf_lineno(line, &number);
        dwarf_linebeginstatement(line, &row.is_statement);
        row.end = CLAMP(row.end + unit->bias, row.address, range->end);
        row.line = number;
        row.source = number > 0 ?
                     source_path(unit, dwarf_linesrc(line, NULL, NULL)) : NULL;
        g_array_append_val(unit->rows, row);
    }
    return count;
}

/* Returns the size of the line table, if that was read. */
static size_t visit_unit(Unit *unit, bool only_if_run, void (*visit)(Unit *))
{
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(Range));
    size_t rows;

    list_ranges(unit, &unit->die, ranges);
    if (!ranges->len || (only_if_run && !has_run(unit->object, ranges))) {
        return 0;
    }
    g_array_sort(ranges, by_address);
    g_hash_table_remove_all(unit->sources);
    rows = read_rows(unit, ranges);
    visit(unit);
    return rows;
}

void units_visit(Object *object, bool only_if_run, void (*visit)(Unit *unit))
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    Unit unit = { .object = object, .rows = rows, .sources = sources };
    Dwarf *whole = object->file ? dwfl_module_getdwarf(
        source_file_module(object->file), &unit.bias) : NULL;
    Dwarf_Off offset = 0, next, end = 0;
    size_t header_size, rows_read = 0;
    Dwarf *handle = NULL;

    while (whole && !dwarf_nextcu(whole, end, &next, NULL, NULL, NULL, NULL)) {
        end = next;
    }
    for (; offset < end && !work_is_cancelled(); offset = next) {
        if (!handle || rows_read > ROWS_PER_HANDLE) {
            dwarf_end(handle);
            handle = dwarf_begin_elf(dwarf_getelf(whole), DWARF_C_READ, NULL);
            if (handle && dwarf_getalt(whole)) {
                dwarf_setalt(handle, dwarf_getalt(whole));
            }
            rows_read = 0;
        }
        progress_set(offset, end);
        dwarf_nextcu(whole, offset, &next, &header_size, NULL, NULL, NULL);
        if (dwarf_offdie(handle, offset + header_size, &unit.die)) {
            rows_read += visit_unit(&unit, only_if_run, visit);
        }
    }
    dwarf_end(handle);
}

typedef struct {
    Unit *unit;
    FunctionVisitor *visit;
    GArray *ranges;
    bool types_hold_code;
} Walk;

static void walk_children(const Walk *walk, Dwarf_Die *parent, unsigned depth)
{
    Dwarf_Die die;

    for (int ended = depth == MAX_NESTING || dwarf_child(parent, &die); !ended;
         ended = dwarf_siblingof(&die, &die)) {
        bool may_hold_code = walk->types_hold_code;

        switch (dwarf_tag(&die)) {
        case DW_TAG_subprogram:
        case DW_TAG_inlined_subroutine:
            list_ranges(walk->unit, &die, walk->ranges);
            if (walk->ranges->len) {
                walk->visit(walk->unit, &die, walk->ranges);
                may_hold_code = true;
            }
            break;
        case DW_TAG_lexical_block:
            may_hold_code = true;
            break;
        default:
            break;
        }
        if (may_hold_code) {
            walk_children(walk, &die, depth + 1);
        }
    }
}

void unit_visit_functions(Unit *unit, FunctionVisitor *visit)
{
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(Range));
    int language = dwarf_srclang(&unit->die);
    /* Most of a kernel's debugging information is C's types. */
    bool is_c = language == DW_LANG_C89 || language == DW_LANG_C99 ||
                language == DW_LANG_C11;

    walk_children(&(Walk) { unit, visit, ranges, !is_c }, &unit->die, 0);
}
