/*
 * Where a CPU's history is kept
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_STORE_H
#define TARGET_ARM_BRBE_HISTORY_STORE_H

#include "record.h"

#define HISTORY_SEGMENTS 9
#define LOOP_SET_BITS (1 << 16)

typedef enum { NOT_HELD, HELD_FOR_LOOP_BEFORE, HELD_FOR_LOOP } HistoryHold;

typedef struct HistorySegment {
    HistoryRecord *records;
    size_t used;                /* once it is finished */
    uint64_t first_number;
    HistoryHold held;
} HistorySegment;

/* The branches of a loop, by their hashes */
typedef struct LoopSet {
    uint64_t bits[LOOP_SET_BITS / 64];
} LoopSet;

typedef struct HistoryStore {
    /* Oldest first. The last is being written. */
    HistorySegment segment[HISTORY_SEGMENTS];
    HistoryRecord **next;
    size_t length;              /* a segment is finished at this many, */
    size_t syndromes;           /* with those of the last one left aside */
    LoopSet held_for;
    unsigned segments_since_loop;
} HistoryStore;

/* How much memory store_init() needs; it touches only what it uses. */
size_t store_size(size_t records);
void store_init(HistoryStore *store, size_t records, void *memory,
                HistoryRecord **next);

/* Returns how many records may be added before the next call. */
size_t store_make_room(HistoryStore *store);

void store_add(HistoryStore *store, HistoryRecord record);

/* NULL if there is none */
const HistoryRecord *store_newest(const HistoryStore *store);

/* At most the last @most, oldest first, with a record for each gap */
GArray *store_copy(const HistoryStore *store, size_t most);

#endif
