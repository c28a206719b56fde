/*
 * The memory that holds one CPU's branch history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_STORE_H
#define TARGET_ARM_BRBE_HISTORY_STORE_H

#include "record.h"

#define HISTORY_SEGMENTS 9
#define LOOP_SET_BITS (1 << 16)

/* Whether a segment is kept from reuse, and for which loop */
typedef enum { NOT_HELD, HELD_FOR_LOOP_BEFORE, HELD_FOR_LOOP } HistoryHold;

typedef struct HistorySegment {
    HistoryRecord *records;
    size_t used;                /* records; set once the segment is finished */
    uint64_t first_number;      /* how many records came before this segment */
    HistoryHold held;
} HistorySegment;

/* The branches of a loop, as a bitmap indexed by their hashes */
typedef struct LoopSet {
    uint64_t bits[LOOP_SET_BITS / 64];
} LoopSet;

typedef struct HistoryStore {
    /* Oldest first. The last segment is being written. */
    HistorySegment segment[HISTORY_SEGMENTS];
    HistoryRecord **next;       /* the write pointer of generated code */
    size_t length;              /* the records that finish a segment */
    size_t syndromes;           /* in the last segment; these do not count */
    LoopSet held_for;           /* the loop that segments are being held for */
    unsigned segments_since_loop;
} HistoryStore;

/* The bytes of memory that a store needs, to keep the last @records records */
size_t store_size(size_t records);

/*
 * Set up @store in @memory, which has store_size(@records) bytes and stays the
 * caller's. Memory is touched only as records fill it. The store keeps its
 * write pointer in *@next.
 */
void store_init(HistoryStore *store, size_t records, void *memory,
                HistoryRecord **next);

/*
 * Start a new segment if the current segment is finished. Returns how many
 * records may be added before the next call.
 */
size_t store_make_room(HistoryStore *store);

/* Append @record, within the room that store_make_room() gave. */
void store_add(HistoryStore *store, HistoryRecord record);

/* The newest record, or NULL if the store is empty */
const HistoryRecord *store_newest(const HistoryStore *store);

/*
 * A copy of the last @most records or fewer, oldest first, with a HISTORY_GAP
 * wherever records are missing. The caller frees the array of HistoryRecord.
 */
GArray *store_copy(const HistoryStore *store, size_t most);

#endif
