/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Spends its time in the C library's memcpy(). */
#include <string.h>

#define SIZE 16384

/* The gap tells the end of the source from the start of the destination. */
char source[2 * SIZE], destination[2 * SIZE];

int main(void)
{
    /* Being volatile keeps the compiler from copying by itself. */
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;

    for (int i = 0; i < 4000; i++) {
        copy(destination, source, SIZE);
    }
    return 0;
}
