/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells a compressed format by its magic number, and runs its decompressor. */
#include "plan/compression.h"

#include <string.h>

#include "base/util.h"

#define FORMAT(tool, magic) { tool, magic, sizeof(magic) - 1 }

static const struct {
    const char *tool;
    const char *magic;
    size_t length;
} formats[] = {
    FORMAT("gzip", "\x1f\x8b"),
    FORMAT("zstd", "\x28\xb5\x2f\xfd"),
    FORMAT("xz", "\3757zXZ\0"),
    FORMAT("xz", "\x5d\0\0"),            /* lzma */
    FORMAT("bzip2", "BZh"),
    FORMAT("lz4", "\x02\x21\x4c\x18"),   /* legacy, as Linux uses */
    FORMAT("lz4", "\x04\x22\x4d\x18"),
    FORMAT("lzop", "\x89LZO"),
};

static GBytes *undo_with(const char *tool, const char *path, GBytes *data)
{
    g_autofree char *program = g_find_program_in_path(tool);
    GBytes *plain;

    if (!program) {
        fail("'%s' is compressed, and needs the program %s, which is not "
             "installed", path, tool);
    }
    plain = decompress(program, data);
    if (!plain) {
        fail("'%s' is truncated or damaged: it does not decompress", path);
    }
    return plain;
}

GBytes *compression_undo(const char *path, GBytes *data)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const void *start = g_bytes_get_region(data, 1, 0, formats[i].length);

        if (start && memcmp(start, formats[i].magic, formats[i].length) == 0) {
            return undo_with(formats[i].tool, path, data);
        }
    }
    return NULL;
}
