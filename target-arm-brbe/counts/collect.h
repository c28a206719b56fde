/*
 * Gathering the CPUs' counts into records for each instruction
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_COLLECT_H
#define TARGET_ARM_BRBE_COUNTS_COLLECT_H

#include "cpu.h"
#include "dump.h"

typedef struct Collection {
    uint32_t flags;             /* for CountsHeader */
    GArray *counters;           /* the sum over the CPUs */
    GArray *records;
} Collection;

Collection *collection_new(void);
void collection_free(Collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

/* Add one CPU's counts, on its own thread and between TBs. */
void collection_add(Collection *collection, CPUARMState *env);

/* After the last CPU: complete the flags, and the records of dump.h. */
void collection_finish(Collection *collection);

#endif
