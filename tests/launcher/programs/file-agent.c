/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Does to the current directory what share-model asks, on a host or a guest. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file-ops.h"

static uint8_t data[MAX_LENGTH];
static int held_files[HELD_FILES + 1] = { -1, -1, -1, -1 };
static int held_directory = -1;
static uint32_t hash;

static void see(uint64_t value)
{
    hash = hash * 31 + value + 1;
}

static void see_bytes(const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        see(((const uint8_t *)bytes)[i]);
    }
}

static bool see_status(int result, const struct stat *info)
{
    if (result == 0) {
        see(info->st_mode);
        see(S_ISDIR(info->st_mode) && getenv("ONE_LINK_PER_DIRECTORY") ?
            info->st_nlink > 0 : info->st_nlink);
        see(S_ISDIR(info->st_mode) ? 0 : info->st_size);
    }
    return result == 0;
}

static bool read_whole(int fd)
{
    for (off_t offset = 0;;) {
        ssize_t length = pread(fd, data, 1 << 16, offset);

        if (length <= 0) {
            return length == 0;
        }
        see_bytes(data, length);
        offset += length;
    }
}

static bool use_mapping(int fd, const Request *request, bool writes)
{
    off_t size = lseek(fd, 0, SEEK_END);
    uint8_t *map = mmap(NULL, size, PROT_READ | (writes ? PROT_WRITE : 0),
                        writes || request->byte % 2 ? MAP_SHARED : MAP_PRIVATE,
                        fd, 0);

    if (map == MAP_FAILED) {
        return false;
    }
    if (writes) {
        size_t start = request->offset % size;

        memcpy(map + start, data, request->length % (size - start + 1));
    }
    see_bytes(map, size);
    return munmap(map, size) == 0;
}

static bool use_lock(int fd, const Request *request, bool only_tests)
{
    static const short types[] = { F_RDLCK, F_WRLCK, F_UNLCK };
    struct flock lock = {
        .l_type = types[request->byte % (only_tests ? 2 : 3)],
        .l_start = request->offset % 8,
        .l_len = request->length % 8,
    };

    if (!only_tests) {
        return fcntl(fd, request->byte < 200 ? F_SETLK : F_OFD_SETLK,
                     &lock) == 0;
    }
    if (fcntl(fd, F_GETLK, &lock) < 0) {
        return false;
    }
    /* Linux may name any of the locks that are in the way. */
    see(lock.l_type == F_UNLCK);
    return true;
}

static bool count_one(int fd)
{
    uint32_t count = 0;

    if (pread(fd, &count, sizeof(count), 0) < 0) {
        return false;
    }
    count++;
    return pwrite(fd, &count, sizeof(count), 0) == sizeof(count);
}

static bool use_file(int fd, const Request *request)
{
    static const int flocks[] = { LOCK_SH, LOCK_EX, LOCK_UN };
    struct stat info;

    switch (request->operation) {
    case OP_READ:
        return read_whole(fd);
    case OP_READ_MAPPED:
    case OP_WRITE_MAPPED:
        return use_mapping(fd, request, request->operation == OP_WRITE_MAPPED);
    case OP_FSTAT:
        return see_status(fstat(fd, &info), &info);
    case OP_FLOCK:
        return flock(fd, flocks[request->byte % 3] | LOCK_NB) == 0;
    case OP_LOCK:
    case OP_TEST_LOCK:
        return use_lock(fd, request, request->operation == OP_TEST_LOCK);
    case OP_WRITE:
        return pwrite(fd, data, request->length, request->offset) ==
               request->length;
    case OP_TRUNCATE:
        return ftruncate(fd, request->offset) == 0;
    case OP_ALLOCATE:
        return fallocate(fd, 0, request->offset, request->length) == 0;
    case OP_COUNT_UNDER_FLOCK:
        return flock(fd, LOCK_EX) == 0 && count_one(fd);
    default:
        return lockf(fd, F_LOCK, 0) == 0 && count_one(fd);
    }
}

static int open_file(int at, const char *name, OpenMode mode)
{
    static const int flags[OPEN_MODES] = {
        [OPEN_READ] = O_RDONLY,
        [OPEN_UPDATE] = O_RDWR | O_CREAT,
        [OPEN_APPEND] = O_WRONLY | O_CREAT | O_APPEND,
        [OPEN_REWRITE] = O_RDWR | O_CREAT | O_TRUNC,
    };

    return openat(at, name, flags[mode], 0666);
}

static bool use_once(int fd, const Request *request)
{
    bool done = fd >= 0 && use_file(fd, request);
    int error = errno;

    if (fd >= 0 && close(fd) < 0) {
        return false;
    }
    errno = error;
    return done;
}

/* Holds @fd in place of the old file, unless the open failed. */
static bool hold(int *place, int fd)
{
    if (fd >= 0) {
        close(*place);
        *place = fd;
    }
    return fd >= 0;
}

/* Sums the names' hashes, since their order differs between directories. */
static bool list(int fd)
{
    DIR *directory = fd < 0 ? NULL : fdopendir(fd);
    uint32_t sum = 0;

    if (!directory) {
        return false;
    }
    for (const struct dirent *entry = readdir(directory); entry;
         entry = readdir(directory)) {
        hash = entry->d_type;
        see_bytes(entry->d_name, strlen(entry->d_name));
        sum += hash * hash;
    }
    hash = sum;
    return closedir(directory) == 0;
}

static bool replace(int at, const Request *request)
{
    Request writing = *request;

    writing.operation = OP_WRITE;
    return use_once(open_file(at, "new", OPEN_REWRITE), &writing) &&
           renameat(at, "new", at, request->name) == 0;
}

/* Empties the directory first half of the time, or few removals would work. */
static bool remove_directory(const Request *request)
{
    for (int file = 0; request->byte % 2 && file < FILES; file++) {
        char path[32];

        snprintf(path, sizeof(path), "%s/%d", request->name, file);
        unlink(path);
    }
    return rmdir(request->name) == 0;
}

static bool perform(const Request *request)
{
    const char *name = request->name, *other = request->other_name;
    int at = request->beneath ? held_directory : AT_FDCWD;
    struct stat info;

    memset(data, (int)request->byte, request->length);
    switch (request->operation) {
    case OP_HOLD:
        return hold(&held_files[request->held],
                    open_file(at, name, request->mode));
    case OP_ENTER:
        return hold(&held_directory, open(name, O_PATH | O_DIRECTORY));
    case OP_STAT:
        return see_status(fstatat(at, name, &info, request->byte % 2 ? 0 :
                                  AT_SYMLINK_NOFOLLOW), &info);
    case OP_LIST:
        return list(openat(at, name, O_RDONLY | O_DIRECTORY));
    case OP_RENAME:
        return renameat(at, name, at, other) == 0;
    case OP_REPLACE:
        return replace(at, request);
    case OP_UNLINK:
        return unlinkat(at, name, 0) == 0;
    case OP_LINK:
        return linkat(at, name, at, other, 0) == 0;
    case OP_SYMLINK:
        return symlinkat(other, at, name) == 0;
    case OP_CHMOD:
        return fchmodat(at, name, 0700 | (request->byte & 077), 0) == 0;
    case OP_MKDIR:
        return mkdirat(at, name, 0777) == 0;
    case OP_RMDIR:
        return remove_directory(request);
    default:
        return request->held ? use_file(held_files[request->held], request) :
               use_once(open_file(at, name, request->mode), request);
    }
}

int main(void)
{
    Request request;

    while (fread(&request, sizeof(request), 1, stdin) == 1) {
        Reply reply;

        errno = EIO;
        hash = 0;
        reply.error = perform(&request) ? 0 : errno;
        reply.hash = hash;
        fwrite(&reply, sizeof(reply), 1, stdout);
        fflush(stdout);
    }
    return 0;
}
