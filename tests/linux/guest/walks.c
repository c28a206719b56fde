/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads from one large array in order, and then as often by a pointer chase. */
#include <stddef.h>

#define WORDS (1 << 19)
#define LOADS (4 * WORDS)

static size_t next[WORDS];

static __attribute__((noipa)) size_t scan(void)
{
    size_t sum = 0;

    for (size_t i = 0; i < LOADS; i++) {
        sum += next[i % WORDS];
    }
    return sum;
}

static __attribute__((noipa)) size_t chase(void)
{
    size_t at = 0;

    for (size_t i = 0; i < LOADS; i++) {
        at = next[at];
    }
    return at;
}

int main(void)
{
    /* One cycle through all the words */
    for (size_t i = 0; i < WORDS; i++) {
        next[i] = (i * 1664525 + 1013904223) % WORDS;
    }
    return !scan() || chase();
}
