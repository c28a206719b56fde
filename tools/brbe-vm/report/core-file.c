/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * QEMU adds VMCOREINFO itself only if a driver has told it where that note is,
 * and most kernels lack the driver. So we find the note as the memory goes by.
 */
#include "report/core-file.h"

#include <elf.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"
#include "base/progress.h"

/* Linux's note starts a page, and its text is at most a page long. */
#define SMALLEST_PAGE 4096
#define LARGEST_PAGE (64 << 10)
#define MAX_HEADERS (64 << 20)
#define CHUNK (1 << 20)
#define PADDED(size) (((size) + 3ULL) / 4 * 4)

/* In arm64's struct elf_prstatus */
#define LR_IN_PRSTATUS (112 + 8 * 30)
#define PC_IN_PRSTATUS (112 + 8 * 32)

typedef struct {
    Elf64_Nhdr header;
    char name[12];
} NoteStart;

typedef struct {
    FILE *to;
    int from;
    uint64_t wanted;
    GByteArray *headers;    /* QEMU's file, up to its first memory */
    off_t note_offset;      /* in @to; 0 until the note is found */
    size_t note_size;
} Copy;

static void look_for_note(Copy *copy, const char *page, uint64_t address,
                          off_t offset)
{
    static const char text[] = "VMCOREINFO\0\0OSRELEASE=";
    const Elf64_Nhdr *header = (const Elf64_Nhdr *)page;

    if (memcmp(header + 1, text, sizeof(text) - 1) == 0 &&
        header->n_descsz <= LARGEST_PAGE &&
        (!copy->note_offset || address == copy->wanted)) {
        copy->note_offset = offset;
        copy->note_size = sizeof(NoteStart) + PADDED(header->n_descsz);
    }
}

static bool write_at(FILE *to, off_t offset, const void *data, size_t length)
{
    return !length || (fseeko(to, offset, SEEK_SET) == 0 &&
                       fwrite(data, length, 1, to) == 1);
}

/* Writes each run of pages that are not zero. */
static bool write_pages(Copy *copy, const char *data, size_t length,
                        uint64_t address, off_t offset)
{
    static const char zeros[SMALLEST_PAGE];
    size_t start = 0;

    for (size_t at = 0; at < length; at += SMALLEST_PAGE) {
        if (memcmp(data + at, zeros, MIN(SMALLEST_PAGE, length - at)) != 0) {
            look_for_note(copy, data + at, address + at, offset + (off_t)at);
            continue;
        }
        if (!write_at(copy->to, offset + (off_t)start, data + start,
                      at - start)) {
            return false;
        }
        start = MIN(at + SMALLEST_PAGE, length);
    }
    return write_at(copy->to, offset + (off_t)start, data + start,
                    length - start);
}

static CoreResult copy_segment(Copy *copy, const Elf64_Phdr *segment)
{
    static uint64_t chunk[CHUNK / sizeof(uint64_t)];

    for (uint64_t done = 0; done < segment->p_filesz; done += CHUNK) {
        size_t length = MIN(CHUNK, segment->p_filesz - done);

        if (work_is_cancelled() || !read_all(copy->from, chunk, length)) {
            return CORE_CUT_SHORT;
        }
        if (!write_pages(copy, (char *)chunk, length, segment->p_paddr + done,
                         (off_t)(segment->p_offset + done))) {
            return CORE_NOT_WRITTEN;
        }
        progress_set(done, segment->p_filesz);
    }
    return CORE_WHOLE;
}

static bool read_headers_until(Copy *copy, uint64_t end)
{
    guint start = copy->headers->len;

    return end >= start && end <= MAX_HEADERS &&
           read_all(copy->from,
                    g_byte_array_set_size(copy->headers, end)->data + start,
                    end - start);
}

#define FILE_HEADER(copy) ((Elf64_Ehdr *)(copy)->headers->data)
#define SEGMENTS(copy) \
    ((Elf64_Phdr *)((copy)->headers->data + FILE_HEADER(copy)->e_phoff))

/* QEMU's order is the tables, the notes, and then each segment of memory. */
static bool read_headers(Copy *copy)
{
    return read_headers_until(copy, sizeof(Elf64_Ehdr)) &&
           FILE_HEADER(copy)->e_ident[EI_CLASS] == ELFCLASS64 &&
           FILE_HEADER(copy)->e_ident[EI_DATA] == ELFDATA2LSB &&
           FILE_HEADER(copy)->e_phnum > 1 &&
           read_headers_until(copy, FILE_HEADER(copy)->e_phoff +
                              FILE_HEADER(copy)->e_phnum *
                              sizeof(Elf64_Phdr)) &&
           read_headers_until(copy, SEGMENTS(copy)->p_offset +
                                    SEGMENTS(copy)->p_filesz);
}

static void leave_bare_code(Copy *copy, BareCodeTest *is_bare)
{
    uint8_t *notes = copy->headers->data + SEGMENTS(copy)->p_offset;
    Elf64_Nhdr note;

    for (size_t at = 0; at + sizeof(note) <= SEGMENTS(copy)->p_filesz;
         at += PADDED(note.n_descsz)) {
        uint64_t pc;

        memcpy(&note, notes + at, sizeof(note));
        at += sizeof(note) + PADDED(note.n_namesz);
        if (note.n_type == NT_PRSTATUS) {
            memcpy(&pc, notes + at + PC_IN_PRSTATUS, sizeof(pc));
            if (is_bare(pc)) {
                memcpy(notes + at + PC_IN_PRSTATUS, notes + at + LR_IN_PRSTATUS,
                       sizeof(pc));
            }
        }
    }
}

static uint64_t value_in(const char *vmcoreinfo, const char *key, int base)
{
    const char *found = strstr(vmcoreinfo, key);

    return found ? g_ascii_strtoull(found + strlen(key), NULL, base) : 0;
}

/*
 * Gives the segments virtual addresses, as in /proc/vmcore: that of the linear
 * map, and in one more segment that of the image. drgn needs the image's to
 * find the page tables.
 */
static void add_addresses(GArray *segments, const char *vmcoreinfo)
{
    uint64_t bits = value_in(vmcoreinfo, "NUMBER(VA_BITS)=", 10) % 64;
    uint64_t base = value_in(vmcoreinfo, "NUMBER(PHYS_OFFSET)=", 16);
    Elf64_Phdr image = {
        .p_type = PT_LOAD,
        .p_vaddr = value_in(vmcoreinfo, "SYMBOL(_stext)=", 16),
    };

    image.p_paddr =
        image.p_vaddr - value_in(vmcoreinfo, "NUMBER(kimage_voffset)=", 16);
    image.p_memsz = value_in(vmcoreinfo, "SYMBOL(swapper_pg_dir)=", 16) +
                    value_in(vmcoreinfo, "PAGESIZE=", 10) - image.p_vaddr;
    for (guint i = 1; bits && i < segments->len; i++) {
        Elf64_Phdr *memory = &g_array_index(segments, Elf64_Phdr, i);
        uint64_t offset = image.p_paddr - memory->p_paddr;

        memory->p_vaddr = (memory->p_paddr - base) | UINT64_MAX << bits;
        if (offset < memory->p_filesz &&
            image.p_memsz <= memory->p_filesz - offset) {
            image.p_offset = memory->p_offset + offset;
            image.p_filesz = image.p_memsz;
        }
    }
    if (image.p_filesz) {
        g_array_insert_val(segments, 1, image);
    }
}

/* Leaves out QEMU's sections, of which the only one holds their names. */
static bool write_headers(const Copy *copy, const char *note)
{
    /* Tells crash that stopped CPUs have notes too, which it would mix up. */
    static const struct {
        Elf64_Nhdr header;
        char name[8];
    } maker = { { .n_namesz = sizeof("QEMU") }, "QEMU" };
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(Elf64_Phdr));
    const Elf64_Phdr *cpus = SEGMENTS(copy);
    Elf64_Ehdr header = *FILE_HEADER(copy);
    Elf64_Phdr *notes;

    g_array_append_vals(segments, SEGMENTS(copy), header.e_phnum);
    add_addresses(segments, note + sizeof(NoteStart));
    header.e_phoff = sizeof(header);
    header.e_phnum = segments->len;
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    notes = &g_array_index(segments, Elf64_Phdr, 0);
    notes->p_offset = header.e_phoff + header.e_phnum * sizeof(*notes);
    notes->p_filesz = cpus->p_filesz + sizeof(maker) + copy->note_size;
    notes->p_memsz = notes->p_filesz;
    return write_at(copy->to, 0, &header, sizeof(header)) &&
           fwrite(notes, sizeof(*notes), segments->len, copy->to) &&
           fwrite(copy->headers->data + cpus->p_offset, cpus->p_filesz, 1,
                  copy->to) &&
           fwrite(&maker, sizeof(maker), 1, copy->to) &&
           write_at(copy->to, ftello(copy->to), note, copy->note_size);
}

static bool finish(const Copy *copy, off_t end)
{
    static char note[sizeof(NoteStart) + LARGEST_PAGE + 1];
    int fd = fileno(copy->to);

    return fflush(copy->to) == 0 && ftruncate(fd, end) == 0 &&
           pread(fd, note, copy->note_size, copy->note_offset) >= 0 &&
           write_headers(copy, note) && fseeko(copy->to, end, SEEK_SET) == 0;
}

CoreResult core_file_write(FILE *to, int from, uint64_t vmcoreinfo,
                           BareCodeTest *is_bare)
{
    g_autoptr(GByteArray) headers = g_byte_array_new();
    Copy copy = { to, from, vmcoreinfo, headers, 0, 0 };
    uint64_t end;

    if (!read_headers(&copy)) {
        return CORE_CUT_SHORT;
    }
    /* Leave room for the note, and start the memory where holes can. */
    end = (headers->len / LARGEST_PAGE + 3ULL) * LARGEST_PAGE;
    for (unsigned i = 1; i < FILE_HEADER(&copy)->e_phnum; i++) {
        Elf64_Phdr *segment = &SEGMENTS(&copy)[i];
        CoreResult result;

        segment->p_offset = end;
        end += segment->p_filesz;
        result = copy_segment(&copy, segment);
        if (result != CORE_WHOLE) {
            return result;
        }
    }
    leave_bare_code(&copy, is_bare);
    return !finish(&copy, (off_t)end) ? CORE_NOT_WRITTEN :
           copy.note_offset ? CORE_WHOLE : CORE_LACKS_VMCOREINFO;
}
