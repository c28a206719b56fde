/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two library functions that the compiler may call by itself. */
#include "runtime.h"

void *memset(void *dest, int byte, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((char *)dest)[i] = byte;
    }
    return dest;
}

void *memcpy(void *dest, const void *src, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((char *)dest)[i] = ((const char *)src)[i];
    }
    return dest;
}
