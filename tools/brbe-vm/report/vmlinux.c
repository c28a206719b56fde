/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds an ELF file of one code segment, a build ID and a symbol table. */
#include "report/vmlinux.h"

#include <elf.h>
#include <string.h>

#include "report/symbols.h"

#define TEXT_OFFSET 0x10000

enum { TEXT = 1, NOTES, SYMTAB, STRTAB, SECTION_COUNT };

typedef struct {
    GString *file;
    GString *names;
    Elf64_Shdr sections[SECTION_COUNT];
} Builder;

static Elf64_Word add_name(Builder *elf, const char *name)
{
    Elf64_Word offset = elf->names->len;

    g_string_append_len(elf->names, name, (gssize)strlen(name) + 1);
    return offset;
}

/* Appends @data at an 8-byte boundary, and returns its offset in the file. */
static size_t add_bytes(Builder *elf, const void *data, size_t length)
{
    while (elf->file->len % 8) {
        g_string_append_c(elf->file, '\0');
    }
    g_string_append_len(elf->file, data, (gssize)length);
    return elf->file->len - length;
}

static void fill_section(Builder *elf, int index, const void *data,
                         size_t length)
{
    elf->sections[index].sh_offset = add_bytes(elf, data, length);
    elf->sections[index].sh_size = length;
}

static void add_build_id(Builder *elf, const GuestFacts *facts)
{
    struct {
        Elf64_Nhdr header;
        char owner[sizeof(ELF_NOTE_GNU)];
        uint8_t id[sizeof(facts->build_id)];
    } note = {
        .header = { sizeof(note.owner), sizeof(note.id), NT_GNU_BUILD_ID },
        .owner = ELF_NOTE_GNU,
    };

    memcpy(note.id, facts->build_id, sizeof(note.id));
    fill_section(elf, NOTES, &note, facts->has_build_id ? sizeof(note) : 0);
}

static void add_symbols(Builder *elf, const GArray *symbols, uint64_t start,
                        uint64_t end)
{
    g_autoptr(GArray) table = g_array_new(false, true, sizeof(Elf64_Sym));

    g_array_set_size(table, 1);
    for (guint i = 0; i + 1 < symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);

        if (symbol->address >= start && symbol->address < end) {
            Elf64_Sym entry = {
                .st_name = add_name(elf, symbol->name),
                .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                .st_shndx = TEXT,
                .st_value = symbol->address,
                .st_size = symbol[1].address - symbol->address,
            };

            g_array_append_val(table, entry);
        }
    }
    fill_section(elf, SYMTAB, table->data, table->len * sizeof(Elf64_Sym));
}

static void add_headers(Builder *elf)
{
    const Elf64_Shdr *text = &elf->sections[TEXT];
    const Elf64_Phdr segment = {
        .p_type = PT_LOAD,
        .p_flags = PF_R | PF_X,
        .p_offset = text->sh_offset,
        .p_vaddr = text->sh_addr,
        .p_paddr = text->sh_addr,
        .p_filesz = text->sh_size,
        .p_memsz = text->sh_size,
        .p_align = TEXT_OFFSET,
    };
    const Elf64_Ehdr header = {
        .e_ident = { ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64,
                     ELFDATA2LSB, EV_CURRENT },
        .e_type = ET_EXEC,
        .e_machine = EM_AARCH64,
        .e_version = EV_CURRENT,
        .e_entry = text->sh_addr,
        .e_phoff = sizeof(header),
        .e_shoff = add_bytes(elf, elf->sections, sizeof(elf->sections)),
        .e_ehsize = sizeof(header),
        .e_phentsize = sizeof(segment),
        .e_phnum = 1,
        .e_shentsize = sizeof(*text),
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = STRTAB,
    };

    memcpy(elf->file->str, &header, sizeof(header));
    memcpy(elf->file->str + header.e_phoff, &segment, sizeof(segment));
}

static void describe_sections(Builder *elf, uint64_t text_address)
{
    add_name(elf, "");
    elf->sections[TEXT] = (Elf64_Shdr) {
        .sh_name = add_name(elf, ".text"),
        .sh_type = SHT_PROGBITS,
        .sh_flags = SHF_ALLOC | SHF_EXECINSTR,
        .sh_addr = text_address,
    };
    elf->sections[NOTES] = (Elf64_Shdr) {
        .sh_name = add_name(elf, ".notes"),
        .sh_type = SHT_NOTE,
        .sh_addralign = 4,
    };
    elf->sections[SYMTAB] = (Elf64_Shdr) {
        .sh_name = add_name(elf, ".symtab"),
        .sh_type = SHT_SYMTAB,
        .sh_link = STRTAB,
        .sh_info = 1,   /* the first global symbol */
        .sh_entsize = sizeof(Elf64_Sym),
    };
    elf->sections[STRTAB] = (Elf64_Shdr) {
        .sh_name = add_name(elf, ".strtab"),
        .sh_type = SHT_STRTAB,
    };
}

GString *vmlinux_make(GBytes *image, const GArray *symbols,
                      const GuestFacts *facts)
{
    static const char room_for_headers[TEXT_OFFSET];
    uint64_t start = symbols_image_base(symbols);
    uint64_t end = symbols_address(symbols, "_etext");
    g_autoptr(GString) names = g_string_new(NULL);
    Builder elf = { .names = names };

    if (!start || end <= start || end - start > g_bytes_get_size(image)) {
        return NULL;
    }
    elf.file = g_string_new_len(room_for_headers, TEXT_OFFSET);
    describe_sections(&elf, start);
    fill_section(&elf, TEXT, g_bytes_get_data(image, NULL), end - start);
    add_build_id(&elf, facts);
    add_symbols(&elf, symbols, start, end);
    fill_section(&elf, STRTAB, names->str, names->len);
    add_headers(&elf);
    return elf.file;
}
