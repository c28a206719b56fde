/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Does to the current directory what share-model asks, on a host or a guest. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "file-ops.h"

static uint8_t data[MAX_LENGTH];

static bool write_mapped(int fd, const Request *request)
{
    size_t size = request->offset + request->length;
    uint8_t *map = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    if (map == MAP_FAILED) {
        return false;
    }
    memcpy(map + request->offset, data, request->length);
    return munmap(map, size) == 0;
}

static bool read_whole(int fd, uint32_t *hash)
{
    for (;;) {
        ssize_t length = read(fd, data, sizeof(data));

        if (length <= 0) {
            return length == 0;
        }
        for (ssize_t i = 0; i < length; i++) {
            *hash = hash_byte(*hash, data[i]);
        }
    }
}

static bool use_file(int fd, const Request *request, uint32_t *hash)
{
    switch (request->operation) {
    case OP_WRITE_AT:
        return pwrite(fd, data, request->length, request->offset) ==
               request->length;
    case OP_TRUNCATE:
        return ftruncate(fd, request->offset) == 0;
    case OP_ALLOCATE:
        return fallocate(fd, 0, request->offset, request->length) == 0;
    case OP_WRITE_MAPPED:
        return write_mapped(fd, request);
    case OP_READ:
        return read_whole(fd, hash);
    default:
        return write(fd, data, request->length) == request->length;
    }
}

static bool perform(const Request *request, uint32_t *hash)
{
    static const int flags[OP_COUNT] = {
        [OP_APPEND] = O_APPEND,
        [OP_REWRITE] = O_TRUNC,
        [OP_REPLACE] = O_EXCL,
    };
    bool replacing = request->operation == OP_REPLACE, done;
    char name[16], other[16];
    int fd;

    snprintf(name, sizeof(name), "%u", request->file);
    snprintf(other, sizeof(other), "%u", request->other_file);
    if (request->operation == OP_RENAME) {
        return rename(name, other) == 0;
    }
    if (request->operation == OP_UNLINK) {
        return unlink(name) == 0;
    }
    memset(data, (int)request->byte, request->length);
    fd = open(replacing ? "new" : name,
              O_RDWR | O_CREAT | flags[request->operation], 0644);
    done = fd >= 0 && use_file(fd, request, hash);
    return fd >= 0 && close(fd) == 0 && done &&
           (!replacing || rename("new", name) == 0);
}

int main(void)
{
    Request request;

    while (fread(&request, sizeof(request), 1, stdin) == 1) {
        Reply reply = { 0 };

        errno = EIO;
        reply.error = perform(&request, &reply.hash) ? 0 : errno;
        fwrite(&reply, sizeof(reply), 1, stdout);
        fflush(stdout);
    }
    return 0;
}
