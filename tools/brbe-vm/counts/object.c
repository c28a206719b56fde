/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads an object's code from its ELF file, and stores its counts. */
#include "counts/object.h"

#define CHUNK_WORDS (CHUNK_SIZE / 4)

/* Returns a flag for each of the @count words of the section @index. */
static uint8_t *find_relocated(Elf *elf, size_t index, size_t count)
{
    uint8_t *flags = g_malloc0(count);

    for (Elf_Scn *s = elf_nextscn(elf, NULL); s; s = elf_nextscn(elf, s)) {
        GElf_Shdr header;
        GElf_Rela entry;

        if (!gelf_getshdr(s, &header) || header.sh_type != SHT_RELA ||
            header.sh_info != index) {
            continue;
        }
        for (int i = 0; gelf_getrela(elf_getdata(s, NULL), i, &entry); i++) {
            if (entry.r_offset / 4 < count) {
                flags[entry.r_offset / 4] = true;
            }
        }
    }
    return flags;
}

static void add_sections(Object *object)
{
    const uint64_t code = SHF_ALLOC | SHF_EXECINSTR;
    Elf *elf = source_file_elf(object->file);

    for (Elf_Scn *s = elf_nextscn(elf, NULL); s; s = elf_nextscn(elf, s)) {
        Piece piece = { .object = object };
        const Elf_Data *data;
        GElf_Shdr header;

        if (!gelf_getshdr(s, &header) || (header.sh_flags & code) != code) {
            continue;
        }
        data = elf_getdata(s, NULL);
        if (!data || data->d_size < 4 || (uintptr_t)data->d_buf % 4) {
            continue;
        }
        piece.address = source_file_section_address(object->file, &header);
        piece.count = data->d_size / 4;
        piece.words = data->d_buf;
        if (object->kind == OBJECT_MODULE && piece.words) {
            piece.is_relocated = find_relocated(elf, elf_ndxscn(s),
                                                piece.count);
        }
        g_array_append_val(object->pieces, piece);
    }
}

void object_open(Object *object)
{
    if (object->pieces) {
        return;
    }
    object->pieces = g_array_new(false, false, sizeof(Piece));
    if (object->path && !object->file) {
        object->file = source_file_open(object->path);
    }
    /* A kernel's one piece is its Image. */
    if (object->file && object->kind != OBJECT_KERNEL) {
        add_sections(object);
    }
}

const Piece *object_piece_at(const Object *object, uint64_t address)
{
    for (guint i = 0; i < object->pieces->len; i++) {
        const Piece *piece = &g_array_index(object->pieces, Piece, i);

        if ((address - piece->address) / 4 < piece->count) {
            return piece;
        }
    }
    return NULL;
}

static Instruction *chunk_at(const Object *object, uint64_t address)
{
    gpointer key = GSIZE_TO_POINTER(address / CHUNK_SIZE);

    return object->chunks ? g_hash_table_lookup(object->chunks, key) : NULL;
}

Instruction *object_add_instruction(Object *object, uint64_t address)
{
    Instruction *chunk = chunk_at(object, address);

    if (!object->chunks) {
        object->chunks = g_hash_table_new(NULL, NULL);
        object->jumps = g_array_new(false, false, sizeof(Jump));
    }
    if (!chunk) {
        chunk = g_new0(Instruction, CHUNK_WORDS);
        g_hash_table_insert(object->chunks,
                            GSIZE_TO_POINTER(address / CHUNK_SIZE), chunk);
    }
    return &chunk[address % CHUNK_SIZE / 4];
}

const Instruction *object_instruction(const Object *object, uint64_t address)
{
    static const Instruction never_ran;
    const Instruction *chunk = chunk_at(object, address);

    return chunk ? &chunk[address % CHUNK_SIZE / 4] : &never_ran;
}

Instruction *object_next_retired(const Object *object, uint64_t *address,
                                 uint64_t end)
{
    while (*address < end) {
        Instruction *chunk = chunk_at(object, *address);
        uint64_t step = chunk ? 4 : CHUNK_SIZE - *address % CHUNK_SIZE;

        if (chunk && chunk[*address % CHUNK_SIZE / 4].retired) {
            return &chunk[*address % CHUNK_SIZE / 4];
        }
        *address += MIN(step, end - *address);
    }
    return NULL;
}

static void append_chunk(gpointer key, gpointer chunk, gpointer starts)
{
    uint64_t start = GPOINTER_TO_SIZE(key) * CHUNK_SIZE;

    g_array_append_val(starts, start);
}

GArray *object_list_chunks(const Object *object)
{
    GArray *starts = g_array_new(false, false, sizeof(uint64_t));

    if (object->chunks) {
        g_hash_table_foreach(object->chunks, append_chunk, starts);
    }
    g_array_sort(starts, by_address);
    return starts;
}

void object_sort_jumps(Object *object)
{
    if (object->jumps) {
        g_array_sort(object->jumps, by_address);
    }
}

const Jump *object_jumps_to(const Object *object, uint64_t target,
                            size_t *count)
{
    size_t first = target ? count_up_to(object->jumps, target - 1) : 0;

    *count = count_up_to(object->jumps, target) - first;
    return *count ? &g_array_index(object->jumps, Jump, first) : NULL;
}
