/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions that decodetree's output calls. */

static inline uint32_t extract32(uint32_t value, int start, int length)
{
    return (value >> start) % (1ULL << length);
}

static inline int32_t sextract32(uint32_t value, int start, int length)
{
    uint32_t sign = 1U << (length - 1);

    return (int32_t)((extract32(value, start, length) ^ sign) - sign);
}

static inline uint32_t deposit32(uint32_t value, int start, int length,
                                 uint32_t field)
{
    return value ^ extract32((value >> start) ^ field, 0, length) << start;
}
