/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds the plain arm64 Image inside its wrappers, and checks it. The layouts
 * are those of PE, Linux's booting.rst and its zboot-header.S.
 */
#include "plan/image.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "plan/compression.h"

/* Enough layers for a compressed UKI that holds a zboot image, and more */
#define MAX_WRAPPERS 8

enum {
    IMAGE_MAGIC = 0x38,
    IMAGE_PE_HEADER = 0x3c,
    IMAGE_HEADER_SIZE = 0x40,
    ZBOOT_MAGIC = 4,
    ZBOOT_PAYLOAD_OFFSET = 8,
    ZBOOT_PAYLOAD_SIZE = 12,
    X86_MAGIC = 0x202,
    PE_SECTION_COUNT = 6,
    PE_OPTIONAL_HEADER_SIZE = 20,
    PE_OPTIONAL_HEADER = 24,
    PE_SECTION_SIZE = 40,
    PE_SECTION_MEMORY_SIZE = 8,
    PE_SECTION_DATA_SIZE = 16,
    PE_SECTION_DATA_OFFSET = 20,
};

static bool has_text(GBytes *image, size_t offset, const char *text)
{
    const void *data = g_bytes_get_region(image, 1, offset, strlen(text));

    return data && memcmp(data, text, strlen(text)) == 0;
}

/* Returns the little-endian 32-bit word at @offset, or 0 beyond the end. */
static size_t word_at(GBytes *image, size_t offset)
{
    const void *data = g_bytes_get_region(image, 4, offset, 1);
    uint32_t word = 0;

    if (data) {
        memcpy(&word, data, sizeof(word));
    }
    return GUINT32_FROM_LE(word);
}

bool is_readable_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0;
}

bool is_arm64_elf(const char *path)
{
    g_autoptr(GBytes) file = is_readable_file(path) ? map_file(path) : NULL;

    return file && has_text(file, 0, ELFMAG) &&
           (word_at(file, offsetof(Elf64_Ehdr, e_machine)) & 0xffff) ==
           EM_AARCH64;
}

/* Returns the offset of the section table, and sets *@end to its end. */
static size_t pe_section_table(GBytes *image, size_t *end)
{
    size_t header = word_at(image, IMAGE_PE_HEADER);
    size_t count = word_at(image, header + PE_SECTION_COUNT) & 0xffff;
    size_t start = header + PE_OPTIONAL_HEADER +
                   (word_at(image, header + PE_OPTIONAL_HEADER_SIZE) & 0xffff);

    *end = start + count * PE_SECTION_SIZE;
    return start;
}

static size_t end_of_pe_sections(GBytes *image)
{
    size_t table_end;
    size_t section = pe_section_table(image, &table_end);
    size_t end = section;

    for (; section < table_end; section += PE_SECTION_SIZE) {
        end = MAX(end, word_at(image, section + PE_SECTION_DATA_OFFSET) +
                       word_at(image, section + PE_SECTION_DATA_SIZE));
    }
    return end;
}

/*
 * Only an EFI header gives the file's size. Without that header, the branch at
 * the start gives a lower bound: its target follows the read-only data.
 */
static size_t least_size(GBytes *image)
{
    const size_t branch = 0x14000000, forward_offset = 0x01ffffff;
    size_t instruction = word_at(image, 4);

    if (has_text(image, 0, "MZ")) {
        return end_of_pe_sections(image);
    }
    if ((instruction & ~forward_offset) == branch) {
        return 8 + 4 * (instruction & forward_offset);
    }
    return 0;
}

static void check_size(const char *path, GBytes *file, size_t least)
{
    if (g_bytes_get_size(file) < least) {
        fail("'%s' is truncated: it has %zu bytes of at least %zu", path,
             g_bytes_get_size(file), least);
    }
}

static void check_plain(const char *path, GBytes *image)
{
    if (has_text(image, X86_MAGIC, "HdrS")) {
        fail("'%s' is an x86 kernel; build one with ARCH=arm64", path);
    }
    if (has_text(image, 0, ELFMAG)) {
        fail("'%s' is an ELF file; give --kernel the arm64 build tree or its "
             "arch/arm64/boot/Image", path);
    }
    if (!has_text(image, IMAGE_MAGIC, "ARM\x64")) {
        fail("'%s' is not an arm64 kernel Image, whether plain, compressed, "
             "EFI zboot or in an EFI stub's .linux section", path);
    }
    check_size(path, image, least_size(image));
}

static GBytes *part_of(const char *path, GBytes *file, size_t offset,
                       size_t size)
{
    check_size(path, file, offset + size);
    return g_bytes_new_from_bytes(file, offset, size);
}

/*
 * Returns the .linux section, or NULL. A UKI has its kernel there, and so has
 * Ubuntu's stub.
 */
static GBytes *linux_section(const char *path, GBytes *file)
{
    size_t end;

    for (size_t at = pe_section_table(file, &end); at < end;
         at += PE_SECTION_SIZE) {
        if (has_text(file, at, ".linux") && !(word_at(file, at + 4) >> 16)) {
            /* The data is padded, and the memory may hold the BSS too. */
            return part_of(path, file,
                           word_at(file, at + PE_SECTION_DATA_OFFSET),
                           MIN(word_at(file, at + PE_SECTION_DATA_SIZE),
                               word_at(file, at + PE_SECTION_MEMORY_SIZE)));
        }
    }
    return NULL;
}

/* Takes one layer off @file. Returns NULL if @file is no wrapper. */
static GBytes *unwrap(const char *path, GBytes *file)
{
    if (has_text(file, IMAGE_MAGIC, "ARM\x64")) {
        return NULL;
    }
    if (!has_text(file, 0, "MZ")) {
        return compression_undo(path, file);
    }
    if (has_text(file, ZBOOT_MAGIC, "zimg")) {
        return part_of(path, file, word_at(file, ZBOOT_PAYLOAD_OFFSET),
                       word_at(file, ZBOOT_PAYLOAD_SIZE));
    }
    return linux_section(path, file);
}

int image_open(const char *path, bool *is_compressed)
{
    g_autoptr(GBytes) image = map_file(path);

    *is_compressed = false;
    for (int i = 0; i < MAX_WRAPPERS; i++) {
        GBytes *inner = unwrap(path, image);

        if (!inner) {
            break;
        }
        g_bytes_unref(image);
        image = inner;
        *is_compressed = true;
    }
    check_plain(path, image);
    if (!*is_compressed) {
        return open(path, O_RDONLY | O_CLOEXEC);
    }
    return memory_file(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

GBytes *image_map(int fd)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, &error);

    if (!file) {
        fail("cannot read the kernel: %s", error->message);
    }
    return g_mapped_file_get_bytes(file);
}

/* Returns the offset just past the first @text at or after @from, or 0. */
static size_t offset_after(GBytes *image, size_t from, const char *text)
{
    size_t size;
    const char *data = g_bytes_get_data(image, &size);
    const char *found = memmem(data + from, size - from, text, strlen(text));

    return found ? found - data + strlen(text) : 0;
}

char *image_release(int fd)
{
    const size_t longest = 64;
    g_autoptr(GBytes) image = image_map(fd);

    for (size_t at = 0; (at = offset_after(image, at, "Linux version "));) {
        const char *text = g_bytes_get_region(image, 1, at, longest);

        if (text && g_ascii_isdigit(*text)) {
            char *release = g_strndup(text, longest);

            release[strcspn(release, " /")] = '\0';
            return release;
        }
    }
    return NULL;
}

GStrv image_config(const char *path, int fd)
{
    g_autoptr(GBytes) image = image_map(fd);
    size_t start = offset_after(image, 0, "IKCFG_ST\x1f\x8b");
    size_t end = start ? offset_after(image, start, "IKCFG_ED") : 0;
    g_autoptr(GBytes) packed = NULL;
    g_autoptr(GBytes) plain = NULL;
    g_autofree char *text = NULL;

    if (!end) {
        return NULL;
    }
    start -= strlen("\x1f\x8b");
    packed = part_of(path, image, start, end - strlen("IKCFG_ED") - start);
    plain = compression_undo(path, packed);
    text = g_strndup(g_bytes_get_data(plain, NULL) ?: "",
                     g_bytes_get_size(plain));
    return g_strsplit(text, "\n", -1);
}

int image_header_only(int fd)
{
    char header[IMAGE_HEADER_SIZE];

    if (pread(fd, header, sizeof(header), 0) != sizeof(header)) {
        fail("the kernel has been cut short; is it being rebuilt?");
    }
    return memory_file(header, sizeof(header));
}
