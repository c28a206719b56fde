/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading a directory: in the host's order, or by name if there is a date. */
#include "qemu/osdep.h"
#include <dirent.h>
#include "qemu/cutils.h"
#include "qemu/units.h"
#include "operations.h"

#define MAX_REPLY (128 * KiB)
/* A limit on all sorted listings together: a directory can be opened often */
#define MAX_KEPT_BYTES (512 * MiB)
/* The overhead of a kept name: a pointer, and what malloc() adds */
#define BYTES_PER_NAME 32
/* libfuse's value. With an inode of 0, some programs would skip the entry. */
#define UNKNOWN_INODE UINT32_MAX

static QEMU_ALIGNED(8) char reply[MAX_REPLY];
static size_t kept_bytes;

/* Writes an entry at @at in the reply, and returns where that entry ends. */
static size_t put_entry(size_t at, const char *name, uint64_t inode,
                        unsigned type, uint64_t next_offset)
{
    struct fuse_dirent *out = (void *)(reply + at);

    out->ino = inode;
    out->off = next_offset;
    out->namelen = strlen(name);
    out->type = type;
    strpadcpy(out->name, FUSE_DIRENT_SIZE(out) - FUSE_NAME_OFFSET, name, '\0');
    return at + FUSE_DIRENT_SIZE(out);
}

static int list_as_host(FsRequest *request, uint64_t offset, size_t size)
{
    static QEMU_ALIGNED(8) char from[MAX_REPLY];
    int fd = request->handle->fd;
    size_t used = 0;
    ssize_t length;

    if (lseek(fd, offset, SEEK_SET) < 0) {
        return -errno;
    }
    /* FUSE's entries are up to a third larger, and must all fit. */
    length = getdents64(fd, from, size / 4 * 3);
    for (ssize_t at = 0; at < length;) {
        const struct dirent64 *entry = (const void *)(from + at);

        used = put_entry(used, entry->d_name,
                         fs_guest_inode(request->share,
                                        request->node->identity.device,
                                        entry->d_ino),
                         entry->d_type, entry->d_off);
        at += entry->d_reclen;
    }
    return length < 0 ? -errno : fs_reply(request, reply, used);
}

static void name_free(gpointer name)
{
    kept_bytes -= strlen(name) + BYTES_PER_NAME;
    g_free(name);
}

static bool is_dots(const char *name)
{
    return g_str_equal(name, ".") || g_str_equal(name, "..");
}

int fs_compare_names(const void *first, const void *second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;

    return is_dots(b) - is_dots(a) ?: strcmp(a, b);
}

static int add_names(GPtrArray *names, DIR *directory)
{
    rewinddir(directory);
    while (kept_bytes < MAX_KEPT_BYTES) {
        const struct dirent *entry;

        errno = 0;
        entry = readdir(directory);
        if (!entry) {
            return -errno;
        }
        kept_bytes += strlen(entry->d_name) + BYTES_PER_NAME;
        g_ptr_array_add(names, g_strdup(entry->d_name));
    }
    return -ENOMEM;
}

static int read_names(FsHandle *handle)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(name_free);
    int fd = qemu_dup(handle->fd), error;
    DIR *directory;

    if (fd < 0) {
        return -errno;
    }
    directory = fdopendir(fd);
    if (!directory) {
        error = -errno;
        close(fd);
        return error;
    }
    g_clear_pointer(&handle->names, g_ptr_array_unref);
    error = add_names(names, directory);
    closedir(directory);
    if (!error) {
        g_ptr_array_sort(names, fs_compare_names);
        handle->names = g_steal_pointer(&names);
    }
    return error;
}

/*
 * An offset is an index into the names that there were when the guest last read
 * from the start, so it stays right while names come and go. The host's d_ino
 * and d_type are of no use: on some file systems they disagree with stat().
 */
static int list_sorted(FsRequest *request, uint64_t offset, size_t size)
{
    FsHandle *handle = request->handle;
    int error = offset && handle->names ? 0 : read_names(handle);
    size_t used = 0;

    if (error || !handle->names) {
        return error;
    }
    for (uint64_t i = offset; i < handle->names->len; i++) {
        const char *name = g_ptr_array_index(handle->names, i);
        bool leaves_share = request->node->id == FUSE_ROOT_ID && is_dots(name);
        struct stat info;

        if (used + FUSE_DIRENT_ALIGN(FUSE_NAME_OFFSET + strlen(name)) > size) {
            /* An empty reply would mean the end of the directory. */
            return used ? fs_reply(request, reply, used) : -EINVAL;
        }
        if (fstatat(handle->fd, leaves_share ? "." : name, &info,
                    AT_SYMLINK_NOFOLLOW) == 0) {
            fs_ledger_disguise(request->share, &info);
            used = put_entry(used, name, info.st_ino, IFTODT(info.st_mode),
                             i + 1);
        } else if (errno != ENOENT) {
            used = put_entry(used, name, UNKNOWN_INODE, DT_UNKNOWN, i + 1);
        }
    }
    return fs_reply(request, reply, used);
}

int fs_readdir(FsRequest *request)
{
    const struct fuse_read_in *in = request->arguments;
    size_t size = MIN(in->size, MAX_REPLY);

    return request->share->date ? list_sorted(request, in->offset, size)
                                : list_as_host(request, in->offset, size);
}
