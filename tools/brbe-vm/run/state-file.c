/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The format of a saved state: an image of the memory, an image of the devices'
 * stream, and a checksum of both. hw/arm/ram-image-format.h describes an image.
 */
#include "run/state-file.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/io.h"
#include "hw/arm/ram-image-format.h"

#define LANES 8

static uint64_t granule[IMAGE_GRANULE / sizeof(uint64_t)];

/* Either argument maps one to one to the result, so no damaged word is lost. */
static uint64_t mix(uint64_t sum, uint64_t word)
{
    sum ^= word;
    sum *= 0x9e3779b97f4a7c15;
    return sum << 29 | sum >> 35;
}

/*
 * Sums the first @length bytes of @fd, which are whole granules. Every restore
 * does so, and independent lanes are several times as fast as zlib's CRC.
 */
static bool checksum(int fd, off_t length, uint64_t *sum)
{
    uint64_t lanes[LANES] = { 0 };

    for (off_t offset = 0; offset < length; offset += IMAGE_GRANULE) {
        if (interrupted() ||
            pread(fd, granule, IMAGE_GRANULE, offset) != IMAGE_GRANULE) {
            return false;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(granule); i += LANES) {
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++) {
                lanes[lane] = mix(lanes[lane], granule[i + lane]);
            }
        }
    }
    *sum = length;
    for (size_t lane = 0; lane < LANES; lane++) {
        *sum = mix(*sum, lanes[lane]);
    }
    return true;
}

/* Appends the granules of @from that are not zero, and marks them present. */
static bool put_granules(int fd, int from, ImageHeader *header)
{
    static const uint8_t zeros[IMAGE_GRANULE];
    off_t size = (off_t)header->size;

    for (off_t offset = lseek(from, 0, SEEK_DATA); offset >= 0;
         offset = lseek(from, offset + IMAGE_GRANULE, SEEK_DATA)) {
        offset -= offset % IMAGE_GRANULE;
        memset(granule, 0, IMAGE_GRANULE);
        if (interrupted() || pread(from, granule, IMAGE_GRANULE, offset) !=
                             MIN(IMAGE_GRANULE, size - offset)) {
            return false;
        }
        if (memcmp(granule, zeros, IMAGE_GRANULE) != 0) {
            header->is_present[offset / IMAGE_GRANULE] = true;
            if (!write_all(fd, granule, IMAGE_GRANULE)) {
                return false;
            }
        }
    }
    return true;
}

/* Appends an image of the file @from to @fd. */
static bool put_image(int fd, int from)
{
    off_t start = lseek(fd, 0, SEEK_CUR), size = lseek(from, 0, SEEK_END);
    ssize_t length = image_header_length(size);
    ImageHeader *header = g_malloc0(length);
    bool written;

    header->size = size;
    written = lseek(fd, length, SEEK_CUR) >= 0 &&
              put_granules(fd, from, header) &&
              pwrite(fd, header, length, start) == length;
    g_free(header);
    return written;
}

/* Reads the header at @fd's position, or returns NULL. The caller frees it. */
static ImageHeader *get_header(int fd)
{
    g_autofree ImageHeader *header = NULL;
    uint64_t size;

    if (pread(fd, &size, sizeof(size), lseek(fd, 0, SEEK_CUR)) !=
        sizeof(size) || size > INT64_MAX) {
        return NULL;
    }
    header = g_try_malloc(image_header_length(size));
    return header && read_all(fd, header, image_header_length(size)) ?
           g_steal_pointer(&header) : NULL;
}

static bool skip_image(int fd)
{
    g_autofree ImageHeader *header = get_header(fd);
    off_t length = 0;

    if (!header) {
        return false;
    }
    for (uint64_t i = 0; i < image_granules(header->size); i++) {
        length += header->is_present[i] ? IMAGE_GRANULE : 0;
    }
    return lseek(fd, length, SEEK_CUR) >= 0;
}

/* Fills the empty file @to from the image at @fd's position. */
static bool get_image(int fd, int to)
{
    g_autofree ImageHeader *header = get_header(fd);

    if (!header) {
        return false;
    }
    for (uint64_t i = 0; i < image_granules(header->size); i++) {
        if (header->is_present[i] &&
            (!read_all(fd, granule, IMAGE_GRANULE) ||
             pwrite(to, granule, IMAGE_GRANULE, i * IMAGE_GRANULE) !=
             IMAGE_GRANULE)) {
            return false;
        }
    }
    return ftruncate(to, header->size) == 0;
}

bool state_file_write(int fd, const StateFiles *state)
{
    uint64_t sum;

    return put_image(fd, state->memory) && put_image(fd, state->devices) &&
           checksum(fd, lseek(fd, 0, SEEK_CUR), &sum) &&
           write_all(fd, &sum, sizeof(sum));
}

bool state_file_read(int fd, int devices)
{
    uint64_t stored, sum;
    off_t length = lseek(fd, -(off_t)sizeof(stored), SEEK_END);

    return length > 0 && read_all(fd, &stored, sizeof(stored)) &&
           checksum(fd, length, &sum) && sum == stored &&
           lseek(fd, 0, SEEK_SET) == 0 && skip_image(fd) &&
           get_image(fd, devices);
}
