/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The layouts are those of Linux's arm64 booting.rst and zboot-header.S. */
#include "plan/image.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"

enum {
    IMAGE_MAGIC = 0x38,
    IMAGE_PE_HEADER = 0x3c,
    IMAGE_HEADER_SIZE = 0x40,
    ZBOOT_MAGIC = 4,
    ZBOOT_PAYLOAD_OFFSET = 8,
    ZBOOT_PAYLOAD_SIZE = 12,
    ZBOOT_COMPRESSION = 24,
    X86_MAGIC = 0x202,
    PE_SECTION_COUNT = 6,
    PE_OPTIONAL_HEADER_SIZE = 20,
    PE_OPTIONAL_HEADER = 24,
    PE_SECTION_SIZE = 40,
    PE_SECTION_DATA_SIZE = 16,
    PE_SECTION_DATA_OFFSET = 20,
};

static bool has_text(GBytes *image, size_t offset, const char *text)
{
    const void *data = g_bytes_get_region(image, 1, offset, strlen(text));

    return data && memcmp(data, text, strlen(text)) == 0;
}

/* Reads as zero beyond the end. */
static size_t word_at(GBytes *image, size_t offset)
{
    const void *data = g_bytes_get_region(image, 4, offset, 1);
    uint32_t word = 0;

    if (data) {
        memcpy(&word, data, sizeof(word));
    }
    return GUINT32_FROM_LE(word);
}

static size_t end_of_pe_sections(GBytes *image)
{
    size_t header = word_at(image, IMAGE_PE_HEADER);
    size_t count = word_at(image, header + PE_SECTION_COUNT) & 0xffff;
    size_t end = header + PE_OPTIONAL_HEADER +
                 (word_at(image, header + PE_OPTIONAL_HEADER_SIZE) & 0xffff);

    for (size_t section = end; count--; section += PE_SECTION_SIZE) {
        end = MAX(end, word_at(image, section + PE_SECTION_DATA_OFFSET) +
                       word_at(image, section + PE_SECTION_DATA_SIZE));
    }
    return end;
}

/*
 * Only an EFI header gives the file's size. Without one, the branch at the
 * start gives a lower bound: it leads to code that follows the read-only data.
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

static void check_plain(const char *path, GBytes *image)
{
    if (has_text(image, X86_MAGIC, "HdrS")) {
        fail("'%s' is an x86 kernel; build one with ARCH=arm64", path);
    }
    if (has_text(image, 0, "\177ELF")) {
        fail("'%s' is an ELF file; give --kernel the arm64 build tree or its "
             "arch/arm64/boot/Image", path);
    }
    if (!has_text(image, IMAGE_MAGIC, "ARM\x64")) {
        fail("'%s' is not an arm64 kernel Image (plain, gzip or EFI zboot)",
             path);
    }
    if (g_bytes_get_size(image) < least_size(image)) {
        fail("'%s' is truncated: it has %zu bytes of at least %zu", path,
             g_bytes_get_size(image), least_size(image));
    }
}

static GBytes *unpack_zboot(const char *path, GBytes *file)
{
    static const char *const tools[] = { "gzip", "zstd", "xz" };
    size_t offset = word_at(file, ZBOOT_PAYLOAD_OFFSET);
    size_t size = word_at(file, ZBOOT_PAYLOAD_SIZE);
    g_autoptr(GBytes) payload = NULL;

    if (offset + size > g_bytes_get_size(file)) {
        return NULL;
    }
    payload = g_bytes_new_from_bytes(file, offset, size);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (has_text(file, ZBOOT_COMPRESSION, tools[i])) {
            return decompress(tools[i], payload);
        }
    }
    fail("'%s' is compressed with none of gzip, zstd and xz", path);
}

int image_open(const char *path, bool *is_compressed)
{
    g_autoptr(GBytes) file = map_file(path);
    g_autoptr(GBytes) image = NULL;

    if (has_text(file, 0, "\x1f\x8b")) {
        image = decompress("gzip", file);
    } else if (has_text(file, 0, "MZ") && has_text(file, ZBOOT_MAGIC, "zimg")) {
        image = unpack_zboot(path, file);
    } else {
        check_plain(path, file);
        *is_compressed = false;
        return open(path, O_RDONLY | O_CLOEXEC);
    }
    if (!image) {
        fail("'%s' is truncated or damaged: it does not decompress", path);
    }
    check_plain(path, image);
    *is_compressed = true;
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

int image_header_only(int fd)
{
    char header[IMAGE_HEADER_SIZE];

    if (pread(fd, header, sizeof(header), 0) != sizeof(header)) {
        fail("the kernel has been cut short; is it being rebuilt?");
    }
    return memory_file(header, sizeof(header));
}
