/*
 * A short cut for an access that hits in a first-level TLB and an L1 cache
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Such an access only marks a TLB entry and a cache line as used. The TLBs hold
 * the memos, by virtual address. A memo is forgotten once its TLB entry or its
 * line goes or is cleaned. tcg/gen-memo.c uses memos in generated code.
 */

#ifndef TARGET_ARM_BRBE_MODEL_LINE_MEMO_H
#define TARGET_ARM_BRBE_MODEL_LINE_MEMO_H

#include "qemu/atomic.h"

#define LINE_SIZE 64

/* Another CPU may only call line_memo_forget(). */
typedef struct LineMemo {
    uint64_t key[2];            /* for a read, and for a write; 0 if none may */
    uint64_t *line_used_at, *page_used_at;
} LineMemo;

/* The line and the view in one word, which is never 0. @view is below 63. */
static inline uint64_t line_memo_key(uint64_t address, unsigned view)
{
    return (address | (LINE_SIZE - 1)) - view;
}

static inline void line_memo_forget(LineMemo *memo)
{
    qatomic_set(&memo->key[false], 0);
    qatomic_set(&memo->key[true], 0);
}

/* If @memo has @key, advance *@time and mark the line and its page as used. */
static inline bool line_memo_use(const LineMemo *memo, bool writes,
                                 uint64_t key, uint64_t *time)
{
    if (qatomic_read(&memo->key[writes]) != key) {
        return false;
    }
    *memo->line_used_at = *memo->page_used_at = ++*time;
    return true;
}

#endif
