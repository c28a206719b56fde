/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds each stub's slot in the GOT, and the symbol that fills the slot. */
#include "counts/plt.h"

#define ADRP_X16 0x90000010
#define ADRP_MASK 0x9f00001f
#define LDR_X17_FROM_X16 0xf9400211
#define LDR_MASK 0xffc003ff
#define BTI_C 0xd503245f

/* Returns the symbols' names, by the addresses of their slots. */
static GHashTable *list_slots(Elf *elf)
{
    GHashTable *slots = g_hash_table_new(NULL, NULL);
    GElf_Shdr header, symbols_header;
    Elf_Scn *relocations = next_section_named(elf, NULL, ".rela.plt", &header);
    Elf_Scn *symbols = relocations ? elf_getscn(elf, header.sh_link) : NULL;
    GElf_Rela entry;
    GElf_Sym symbol;

    for (int i = 0; gelf_getshdr(symbols, &symbols_header) &&
         gelf_getrela(elf_getdata(relocations, NULL), i, &entry); i++) {
        if (gelf_getsym(elf_getdata(symbols, NULL),
                        (int)GELF_R_SYM(entry.r_info), &symbol)) {
            g_hash_table_insert(slots, GSIZE_TO_POINTER(entry.r_offset),
                                elf_strptr(elf, symbols_header.sh_link,
                                           symbol.st_name));
        }
    }
    return slots;
}

/* The address that the ADRP and the LDR at @address load from */
static uint64_t slot_of(uint64_t address, uint32_t adrp, uint32_t ldr)
{
    int64_t pages = (int32_t)(adrp << 8) >> 13;

    return (address & ~0xfffULL) + (pages * 4 + (adrp >> 29 & 3)) * 4096 +
           (ldr >> 10 & 0xfff) * 8ULL;
}

void plt_add_labels(const Object *object, GArray *labels)
{
    Elf *elf = source_file_elf(object->file);
    g_autoptr(GHashTable) slots = list_slots(elf);
    const Piece *plt = NULL;
    GElf_Shdr header;

    if (next_section_named(elf, NULL, ".plt", &header)) {
        plt = object_piece_at(object, header.sh_addr);
    }
    for (size_t i = 0; plt && plt->words && i + 1 < plt->count; i++) {
        const uint32_t *words = &plt->words[i];
        Label label = { .address = plt->address + 4 * i, .size = 16 };
        const char *name = g_hash_table_lookup(slots, GSIZE_TO_POINTER(
            slot_of(label.address, words[0], words[1])));

        if ((words[0] & ADRP_MASK) == ADRP_X16 &&
            (words[1] & LDR_MASK) == LDR_X17_FROM_X16 && name && *name) {
            label.name = g_strconcat(name, "@plt", NULL);
            if (i && words[-1] == BTI_C) {
                label.address -= 4;
                label.size += 4;
            }
            g_array_append_val(labels, label);
        }
    }
}
