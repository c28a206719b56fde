/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares the counters and SPE with the accesses that were really made. */
#ifndef ACCESSES_JUDGE_H
#define ACCESSES_JUDGE_H

#include "spe/spe.h"
#include "mailbox.h"

/* One instruction that retired */
typedef struct Trial {
    uint32_t word;
    bool all_active;            /* its predicate is all true */
    uint64_t loads, stores;     /* LD_RETIRED, ST_RETIRED */
    const Record *record;
    const Mailbox *seen;
    bool has_caches;
    uint64_t lines;             /* L1D_CACHE */
} Trial;

bool is_copy_or_set(uint32_t word);

/* Returns what is wrong with the trial's counts or sample, or NULL. */
const char *judge(const Trial *trial);

#endif
