/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The format of a saved state. Each of its two files is stored as a list of
 * runs, each a Run and its bytes, that ends with an empty run at the file's
 * size. The CRC-32 of both lists comes last.
 */
#include "run/state-file.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/interrupt.h"
#include "base/io.h"

#define PAGE 4096
/* A run is small enough to stay in the host's cache from checksum to copy. */
#define MAX_RUN (64 * PAGE)

typedef struct {
    int64_t offset;
    int64_t length;
} Run;

typedef struct {
    int fd;
    uint32_t crc;
} Archive;

static uint8_t buffer[MAX_RUN];

static bool put(Archive *archive, const void *data, size_t length)
{
    archive->crc = crc32(archive->crc, data, length);
    return write_all(archive->fd, data, length);
}

static bool get(Archive *archive, void *data, size_t length)
{
    if (!read_all(archive->fd, data, length)) {
        return false;
    }
    archive->crc = crc32(archive->crc, data, length);
    return true;
}

/* Leaves out the pages of @buffer that hold only zeros. */
static bool put_buffer(Archive *archive, off_t offset, ssize_t length)
{
    static const uint8_t zeros[PAGE];

    for (ssize_t start = 0, end = 0; end < length; start = end += PAGE) {
        Run run = { .offset = offset + start };

        while (end < length &&
               memcmp(buffer + end, zeros, MIN(PAGE, length - end)) != 0) {
            end += PAGE;
        }
        run.length = MIN(end, length) - start;
        if (run.length && !(put(archive, &run, sizeof(run)) &&
                            put(archive, buffer + start, run.length))) {
            return false;
        }
    }
    return true;
}

static bool put_file(Archive *archive, int fd)
{
    Run end = { .offset = lseek(fd, 0, SEEK_END) };
    off_t offset = lseek(fd, 0, SEEK_DATA);

    while (offset >= 0) {
        ssize_t length = pread(fd, buffer, sizeof(buffer), offset);

        if (length <= 0 || interrupted() ||
            !put_buffer(archive, offset, length)) {
            return false;
        }
        offset = lseek(fd, offset + length, SEEK_DATA);
    }
    return put(archive, &end, sizeof(end));
}

static bool get_file(Archive *archive, int fd)
{
    Run run;

    while (!interrupted() && get(archive, &run, sizeof(run))) {
        if (run.length == 0) {
            return ftruncate(fd, run.offset) == 0;
        }
        if (run.length < 0 || run.length > MAX_RUN ||
            !get(archive, buffer, run.length) ||
            pwrite(fd, buffer, run.length, run.offset) != run.length) {
            break;
        }
    }
    return false;
}

bool state_file_write(int fd, const StateFiles *state)
{
    Archive archive = { .fd = fd };

    return put_file(&archive, state->memory) &&
           put_file(&archive, state->devices) &&
           write_all(fd, &archive.crc, sizeof(archive.crc));
}

bool state_file_read(int fd, const StateFiles *state)
{
    Archive archive = { .fd = fd };
    uint32_t crc;

    return get_file(&archive, state->memory) &&
           get_file(&archive, state->devices) &&
           read_all(fd, &crc, sizeof(crc)) && crc == archive.crc;
}
