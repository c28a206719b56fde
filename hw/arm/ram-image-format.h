/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The format that brbe-ram-image maps. The launcher includes this file too.
 *
 * An image stands for a range of bytes that are mostly zero. It has a header,
 * padded to whole granules, and then each granule that the header marks as
 * present. The other granules are zero. Fields are in the host's byte order.
 */
#ifndef BRBE_RAM_IMAGE_FORMAT_H
#define BRBE_RAM_IMAGE_FORMAT_H

#include <stdint.h>

/* A multiple of any host's page size */
#define IMAGE_GRANULE 65536

typedef struct {
    uint64_t size;              /* of the range, in bytes */
    uint8_t is_present[];       /* for each granule */
} ImageHeader;

static inline uint64_t image_granules(uint64_t size)
{
    return (size + IMAGE_GRANULE - 1) / IMAGE_GRANULE;
}

/* The length of the header, with its padding, for a range of @size bytes */
static inline uint64_t image_header_length(uint64_t size)
{
    return image_granules(sizeof(ImageHeader) + image_granules(size)) *
           IMAGE_GRANULE;
}

#endif
