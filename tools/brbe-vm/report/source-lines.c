/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Looks up symbols, source lines and inlined functions with libdw. */
#include "report/source-lines.h"

#include <dwarf.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "plan/image.h"

struct SourceFile {
    Dwfl_Module *module;
};

static DebugFileFinder *find_debug_path;

void source_files_set_finder(DebugFileFinder *finder)
{
    find_debug_path = finder;
}

char *source_file_build_id(SourceFile *file)
{
    const unsigned char *bytes;
    GElf_Addr address;
    int length = dwfl_module_build_id(file->module, &bytes, &address);

    return length > 0 ? hex_of(bytes, length) : NULL;
}

/* libdw's own search would go to the network. Only dwz's link has slashes. */
static int open_debug_file(Dwfl_Module *module, void **data, const char *name,
                           Dwarf_Addr base, const char *path, const char *link,
                           GElf_Word crc, char **found)
{
    g_autofree char *id = link && strchr(link, '/') ? NULL :
                          source_file_build_id(&(SourceFile) { module });
    g_autofree char *other = find_debug_path ? find_debug_path(id, link) : NULL;

    if (!other || !is_readable_file(other)) {
        return -1;
    }
    *found = strdup(other);
    return open(other, O_RDONLY | O_CLOEXEC);
}

bool is_module_path(const char *path)
{
    static GRegex *suffix;

    suffix = suffix ?: g_regex_new("\\.ko(\\.[^/]*)?$", G_REGEX_RAW, 0, NULL);
    return g_regex_match(suffix, path, 0, NULL);
}

SourceFile *source_file_open(const char *path)
{
    static const Dwfl_Callbacks callbacks = {
        .find_debuginfo = open_debug_file,
        .section_address = dwfl_offline_section_address,
    };
    Dwfl *session = dwfl_begin(&callbacks);
    SourceFile file = {
        .module = is_module_path(path) ?
                  dwfl_report_offline(session, path, path, -1) :
                  dwfl_report_elf(session, path, path, -1, 0, true),
    };

    dwfl_report_end(session, NULL, NULL);
    if (!file.module) {
        dwfl_end(session);
        return NULL;
    }
    return g_memdup2(&file, sizeof(file));
}

const char *source_file_debug_path(SourceFile *file)
{
    const char *own = NULL, *separate = NULL;

    if (dwfl_module_getdwarf(file->module, &(Dwarf_Addr) { 0 })) {
        dwfl_module_info(file->module, NULL, NULL, NULL, NULL, NULL, &own,
                         &separate);
    }
    return separate ?: own;
}

Dwfl_Module *source_file_module(SourceFile *file)
{
    return file->module;
}

Elf *source_file_elf(SourceFile *file)
{
    return dwfl_module_getelf(file->module, &(GElf_Addr) { 0 });
}

uint64_t source_file_section_address(SourceFile *file, const GElf_Shdr *header)
{
    GElf_Addr bias = 0;

    dwfl_module_getelf(file->module, &bias);
    return header->sh_addr + bias;
}

bool source_file_has_code_at(SourceFile *file, uint64_t address)
{
    GElf_Phdr segment;

    for (int i = 0; gelf_getphdr(source_file_elf(file), i, &segment); i++) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) &&
            address - segment.p_vaddr < segment.p_memsz) {
            return true;
        }
    }
    return false;
}

Elf_Scn *next_section_named(Elf *elf, Elf_Scn *section, const char *name,
                            GElf_Shdr *header)
{
    size_t names;

    if (elf_getshdrstrndx(elf, &names) < 0) {
        return NULL;
    }
    do {
        section = elf_nextscn(elf, section);
    } while (section && (!gelf_getshdr(section, header) ||
             g_strcmp0(elf_strptr(elf, names, header->sh_name), name) != 0));
    return section;
}

uint64_t source_file_address(SourceFile *file, const char *section,
                             uint64_t offset)
{
    Elf *elf = source_file_elf(file);
    GElf_Shdr header;

    for (Elf_Scn *s = next_section_named(elf, NULL, section, &header); s;
         s = next_section_named(elf, s, section, &header)) {
        if (offset < header.sh_size) {
            return source_file_section_address(file, &header) + offset;
        }
    }
    return 0;
}

uint64_t source_file_function(SourceFile *file, const char *name)
{
    for (int i = dwfl_module_getsymtab(file->module); i-- > 1;) {
        GElf_Addr address;
        GElf_Sym symbol;

        if (g_strcmp0(dwfl_module_getsym_info(file->module, i, &symbol,
                                              &address, NULL, NULL, NULL),
                      name) == 0 && GELF_ST_TYPE(symbol.st_info) == STT_FUNC) {
            return address;
        }
    }
    return 0;
}

char *source_file_symbol(SourceFile *file, uint64_t address)
{
    GElf_Off offset;
    GElf_Sym symbol;
    const char *name = dwfl_module_addrinfo(file->module, address, &offset,
                                            &symbol, NULL, NULL, NULL);

    return name ? g_strdup_printf("%s+0x%" PRIx64, name, offset) : NULL;
}

const char *source_text_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;

    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

Dwarf_Word source_number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;

    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* Returns "FILE:LINE", with FILE as the compiler's messages would name it. */
static char *describe_line(Dwarf_Die *unit, const char *path, unsigned line)
{
    g_autofree char *directory =
        g_strconcat(source_text_of(unit, DW_AT_comp_dir) ?: ".", "/", NULL);

    if (!path) {
        return NULL;
    }
    if (g_str_has_prefix(path, directory)) {
        path += strlen(directory);
    }
    while (g_str_has_prefix(path, "./")) {
        path += strlen("./");
    }
    return g_strdup_printf("%s:%u", path, line);
}

static char *line_at(Dwarf_Die *unit, Dwarf_Addr pc)
{
    Dwarf_Line *row = dwarf_getsrc_die(unit, pc);
    int line = 0;

    dwarf_lineno(row, &line);
    return describe_line(unit, dwarf_linesrc(row, NULL, NULL), line);
}

static char *line_of_call(Dwarf_Die *unit, Dwarf_Die *inlined)
{
    Dwarf_Word file = source_number_of(inlined, DW_AT_call_file);
    Dwarf_Files *files = NULL;

    dwarf_getsrcfiles(unit, &files, NULL);
    return describe_line(unit, dwarf_filesrc(files, file, NULL, NULL),
                         source_number_of(inlined, DW_AT_call_line));
}

static void add_frames(GArray *frames, Dwarf_Die *unit, Dwarf_Addr pc)
{
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    int count = dwarf_getscopes(unit, pc, &innermost) > 0 ?
                dwarf_getscopes_die(innermost, &scopes) : 0;
    SourceFrame frame = { .line = line_at(unit, pc) };

    for (int i = 0; i < count; i++) {
        if (dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine) {
            frame.function = g_strdup(source_text_of(&scopes[i], DW_AT_name));
            g_array_append_val(frames, frame);
            frame = (SourceFrame) { .line = line_of_call(unit, &scopes[i]) };
        }
    }
    g_array_append_val(frames, frame);
    free(scopes);
    free(innermost);
}

static void clear_frame(gpointer data)
{
    SourceFrame *frame = data;

    g_free(frame->function);
    g_free(frame->line);
}

GArray *source_file_frames(SourceFile *file, uint64_t address)
{
    GArray *frames = g_array_new(false, false, sizeof(SourceFrame));
    Dwarf_Die *unit = NULL;
    Dwarf_Addr bias;

    g_array_set_clear_func(frames, clear_frame);
    /* Try every unit: a look-up by address needs an index that Clang omits. */
    while (file && (unit = dwfl_module_nextcu(file->module, unit, &bias))) {
        if (dwarf_haspc(unit, address - bias) > 0) {
            add_frames(frames, unit, address - bias);
            break;
        }
    }
    return frames;
}
