/*
 * CRC32 and CRC32C, with all of an operand's bytes looked up at once
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "substitute.h"

/* [n][byte] is the CRC of @byte followed by @n bytes of 0. */
typedef uint32_t CrcTable[8][256];

static CrcTable crc32_table, crc32c_table;

static void fill_table(CrcTable table, uint32_t polynomial)
{
    for (int byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;

        for (int bit = 0; bit < 64; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
            table[bit / 8][byte] = crc;
        }
    }
}

static inline QEMU_ALWAYS_INLINE
uint32_t crc_of(CrcTable table, uint32_t crc, uint64_t value, unsigned bytes)
{
    /* Leading bytes of 0 add nothing, so every size can be taken as 8. */
    uint64_t x = (value ^ crc) << (64 - 8 * bytes);

    return (bytes < 4 ? crc >> 8 * bytes : 0) ^
           table[7][x & 0xff] ^ table[6][x >> 8 & 0xff] ^
           table[5][x >> 16 & 0xff] ^ table[4][x >> 24 & 0xff] ^
           table[3][x >> 32 & 0xff] ^ table[2][x >> 40 & 0xff] ^
           table[1][x >> 48 & 0xff] ^ table[0][x >> 56];
}

static uint64_t host_crc32_64(uint64_t crc, uint64_t value, uint32_t bytes)
{
    return crc_of(crc32_table, crc, value, bytes);
}

static uint64_t host_crc32c_64(uint64_t crc, uint64_t value, uint32_t bytes)
{
    return crc_of(crc32c_table, crc, value, bytes);
}

void substitute_crc(void)
{
    fill_table(crc32_table, 0xedb88320);
    fill_table(crc32c_table, 0x82f63b78);
    SUBSTITUTE(crc32_64);
    SUBSTITUTE(crc32c_64);
}
