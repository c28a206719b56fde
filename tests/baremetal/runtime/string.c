/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two library functions that the compiler may call by itself. */
#include "runtime.h"

typedef uint64_t __attribute__((may_alias)) Word;

/* How many of @size bytes can go a word at a time: none if misaligned. */
static size_t in_words(uintptr_t addresses, size_t size)
{
    return addresses % sizeof(Word) ? 0 : size - size % sizeof(Word);
}

void *memset(void *dest, int byte, size_t size)
{
    size_t i = 0;

    for (; i < in_words((uintptr_t)dest, size); i += sizeof(Word)) {
        *(Word *)(dest + i) = (uint8_t)byte * 0x0101010101010101;
    }
    for (; i < size; i++) {
        ((char *)dest)[i] = byte;
    }
    return dest;
}

void *memcpy(void *dest, const void *src, size_t size)
{
    size_t i = 0;

    for (; i < in_words((uintptr_t)dest | (uintptr_t)src, size);
         i += sizeof(Word)) {
        *(Word *)(dest + i) = *(const Word *)(src + i);
    }
    for (; i < size; i++) {
        ((char *)dest)[i] = ((const char *)src)[i];
    }
    return dest;
}
