/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Creates files in the cache atomically, and keeps the cache to its size. */
#include "base/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/paths.h"
#include "base/util.h"

/* The least that an entry counts for, so that links do not pile up. */
#define LEAST_CHARGE (1 << 20)

typedef struct {
    char *path;
    struct stat info;
} CacheEntry;

char *cache_path(const char *name)
{
    const char *cache = setting("BRBE_CACHE");

    if (cache) {
        return g_build_filename(cache, name, NULL);
    }
    return g_build_filename(g_get_user_cache_dir(), "qemu-brbe", name, NULL);
}

int cache_create(const char *path)
{
    g_autofree char *dir = g_path_get_dirname(path);

    g_mkdir_with_parents(dir, 0755);
    return open(dir, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
}

bool cache_publish(int fd, const char *path)
{
    g_autofree char *unnamed = descriptor_path(fd);

    unlink(path);
    /* Another launcher may have just published the same file. */
    return linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ||
           errno == EEXIST;
}

gint64 cache_limit(const char *variable, gint64 usual)
{
    const char *text = setting(variable);
    gint64 mib = usual;

    if (text && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &mib, NULL)) {
        note("warning: %s is not a number: '%s'", variable, text);
        mib = usual;
    }
    return mib;
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const struct timespec *x = &((const CacheEntry *)a)->info.st_mtim;
    const struct timespec *y = &((const CacheEntry *)b)->info.st_mtim;

    if (x->tv_sec != y->tv_sec) {
        return x->tv_sec < y->tv_sec ? 1 : -1;
    }
    return (int)(y->tv_nsec - x->tv_nsec);
}

void cache_trim(const char *path, gint64 mib)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(CacheEntry));
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
    gint64 room = mib << 20;
    const char *name;

    while (dir && (name = g_dir_read_name(dir))) {
        CacheEntry entry = { .path = g_build_filename(parent, name, NULL) };

        lstat(entry.path, &entry.info);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, newest_first);
    for (guint i = 0; i < entries->len; i++) {
        CacheEntry *entry = &g_array_index(entries, CacheEntry, i);
        gint64 charge = MAX(entry->info.st_blocks * S_BLKSIZE, LEAST_CHARGE);
        bool could_fit = charge <= mib << 20;

        room -= could_fit ? charge : 0;
        if (!could_fit || room < 0) {
            unlink(entry->path);
        }
        g_free(entry->path);
    }
}

bool cache_store(const char *path, const GString *data, gint64 mib)
{
    int fd = cache_create(path);
    bool stored;

    if (fd < 0) {
        return false;
    }
    stored = write_all(fd, data->str, data->len) && cache_publish(fd, path);
    close(fd);
    if (stored) {
        cache_trim(path, mib);
    }
    return stored;
}
