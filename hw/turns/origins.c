/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the origins of pages, which a replay learns from its journal. */
#include "qemu/osdep.h"
#include "qemu/lockable.h"
#include "origins.h"

#define ORIGIN_PAGE_SIZE 4096
/* A guest can make files without end. Code in any further file has no name. */
#define MAX_FILES 65536

static QemuMutex lock;
static GString *paths;
static GHashTable *files;       /* their numbers, by path */
static GHashTable *pages;       /* a file's number above its page's number */
static uint32_t last_module;

void origins_start(void)
{
    qemu_mutex_init(&lock);
    paths = g_string_new(NULL);
    files = g_hash_table_new(g_str_hash, g_str_equal);
    pages = g_hash_table_new(NULL, NULL);
}

bool origins_are_kept(void)
{
    return paths;
}

static uint32_t number_of(const char *path)
{
    if (!g_hash_table_contains(files, path) &&
        g_hash_table_size(files) < MAX_FILES) {
        g_string_append_len(paths, path, strlen(path) + 1);
        g_hash_table_insert(files, g_strdup(path),
                            GUINT_TO_POINTER(g_hash_table_size(files) + 1));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(files, path));
}

void origins_add(const char *path, uint64_t offset, size_t length,
                 const struct iovec *buffers, unsigned count, size_t skipped)
{
    uint64_t end = offset + length, file;

    QEMU_LOCK_GUARD(&lock);
    file = number_of(path);
    if (g_str_has_suffix(path, ".ko") || strstr(path, ".ko.")) {
        qatomic_set(&last_module, file);
    }
    for (const struct iovec *each = buffers; each < buffers + count; each++) {
        size_t skip = MIN(skipped, each->iov_len);
        uintptr_t start = (uintptr_t)each->iov_base + skip;
        size_t size = MIN(each->iov_len - skip, end - offset);
        bool can_be_mapped = (start | offset) % ORIGIN_PAGE_SIZE == 0;

        for (size_t at = 0; can_be_mapped && at < size;
             at += ORIGIN_PAGE_SIZE) {
            uint32_t page = (offset + at) / ORIGIN_PAGE_SIZE;

            g_hash_table_insert(pages, GSIZE_TO_POINTER(start + at),
                                GSIZE_TO_POINTER(file << 32 | page));
        }
        skipped -= skip;
        offset += size;
    }
}

Origin origins_find(const void *page)
{
    uint64_t found;

    QEMU_LOCK_GUARD(&lock);
    found = GPOINTER_TO_SIZE(g_hash_table_lookup(pages, page));
    return (Origin) { found >> 32, (found & UINT32_MAX) * ORIGIN_PAGE_SIZE };
}

uint32_t origins_last_module(void)
{
    return qatomic_read(&last_module);
}

GString *origins_list_paths(void)
{
    QEMU_LOCK_GUARD(&lock);
    return g_string_new_len(paths->str, paths->len);
}
