/*
 * The memory that holds one CPU's branch history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A plain ring would lose the cause of a hang, because the loop soon overwrites
 * every record. So for a history of N records there are nine segments of N / 2,
 * and the oldest is reused first. When a finished segment is mostly one loop,
 * that segment and the three before it are held for as long as the loop goes
 * on. Only the other segments are then reused:
 *
 *     | ....... | ....... | ...loop | looploo |  gap  | looploo | looploo | lo
 *     \------------------ held --------------/
 *
 * So both the last N records and the N that led into a loop are always there.
 * If one loop soon follows another, as after a delay, the start of the first
 * loop stays too.
 *
 * The test for a loop looks at a few thousand records of a segment. It asks
 * only which branches they are, so the loop need not be regular, and may be
 * interrupted.
 */

#include "qemu/osdep.h"
#include "store.h"

#define HELD_SEGMENTS 4
/* How many of the previous loop's segments stay held when a new loop begins */
#define SEGMENTS_OF_LOOP_BEFORE 2
#define MIN_LENGTH (1 << 15)
/* store_make_room() gives at least this many, as each call costs a TB exit. */
#define MIN_ROOM (1 << 18)
/* Room for an exception and its syndrome, which retire no instruction */
#define SPARE 4

/*
 * A segment is a loop if LOOP_HITS of LOOP_SAMPLES samples from it are among
 * its last LOOP_RECORDS records.
 */
#define LOOP_RECORDS 2048
#define LOOP_SAMPLES 64
#define LOOP_HITS 48
/*
 * A loop is over after this many segments without it. A kernel's report of the
 * lock-up may interrupt the loop for a while.
 */
#define LOOP_PATIENCE 4

static size_t segment_length(size_t records)
{
    return MAX(DIV_ROUND_UP(records, 2), MIN_LENGTH);
}

/* Twice the length, as each record may be an exception with a syndrome. */
static size_t segment_capacity(size_t length)
{
    return 2 * length + MIN_ROOM + SPARE;
}

size_t store_size(size_t records)
{
    return HISTORY_SEGMENTS * segment_capacity(segment_length(records)) *
           sizeof(HistoryRecord);
}

static HistorySegment *current(HistoryStore *store)
{
    return &store->segment[HISTORY_SEGMENTS - 1];
}

void store_init(HistoryStore *store, size_t records, void *memory,
                HistoryRecord **next)
{
    *store = (HistoryStore) { .length = segment_length(records), .next = next };
    for (size_t i = 0; i < HISTORY_SEGMENTS; i++) {
        store->segment[i].records = (HistoryRecord *)memory +
                                    i * segment_capacity(store->length);
    }
    *next = current(store)->records;
}

static size_t used_in(const HistoryStore *store, size_t index)
{
    const HistorySegment *segment = &store->segment[index];

    return index < HISTORY_SEGMENTS - 1 ? segment->used :
                                          *store->next - segment->records;
}

/*
 * The bit for @record in a LoopSet. A syndrome may differ in each round, so it
 * takes the bit of the exception before it.
 */
static unsigned loop_bit(const HistoryRecord *record)
{
    return history_hash(record - (history_kind(record) == HISTORY_SYNDROME)) %
           LOOP_SET_BITS;
}

/* Whether most samples from the finished @segment are branches of @loop */
static bool is_mostly(const HistorySegment *segment, const LoopSet *loop)
{
    unsigned hits = 0;

    for (size_t i = 0; i < LOOP_SAMPLES; i++) {
        /* Even steps might all fall on one branch of a longer loop. */
        unsigned bit = loop_bit(&segment->records[i * segment->used /
                                                  LOOP_SAMPLES + i * i % 61]);

        hits += loop->bits[bit / 64] >> bit % 64 & 1;
    }
    return hits >= LOOP_HITS;
}

/* Hold the newest segments for a new loop, and a few for the loop before. */
static void hold_newest(HistoryStore *store)
{
    unsigned of_loop_before = 0;

    for (size_t i = HISTORY_SEGMENTS; i-- > 0;) {
        HistoryHold *held = &store->segment[i].held;
        bool stays = *held == HELD_FOR_LOOP &&
                     of_loop_before++ < SEGMENTS_OF_LOOP_BEFORE;

        *held = i >= HISTORY_SEGMENTS - HELD_SEGMENTS ? HELD_FOR_LOOP :
                stays ? HELD_FOR_LOOP_BEFORE : NOT_HELD;
    }
}

/* A segment is finished: see whether a loop has begun, goes on or has ended. */
static void hold_if_new_loop(HistoryStore *store)
{
    const HistorySegment *last = current(store);
    LoopSet loop = {};

    if (is_mostly(last, &store->held_for)) {
        store->segments_since_loop = 0;
        return;
    }
    for (size_t i = last->used - LOOP_RECORDS; i < last->used; i++) {
        unsigned bit = loop_bit(&last->records[i]);

        loop.bits[bit / 64] |= 1ULL << bit % 64;
    }
    if (is_mostly(last, &loop)) {
        store->held_for = loop;
        store->segments_since_loop = 0;
        hold_newest(store);
    } else if (++store->segments_since_loop == LOOP_PATIENCE) {
        store->held_for = (LoopSet) {};
        for (size_t i = 0; i < HISTORY_SEGMENTS; i++) {
            store->segment[i].held = NOT_HELD;
        }
    }
}

/* Finish the current segment, and reuse the oldest segment that is not held. */
static void start_segment(HistoryStore *store)
{
    HistorySegment *oldest = store->segment;
    HistorySegment fresh;

    current(store)->used = used_in(store, HISTORY_SEGMENTS - 1);
    hold_if_new_loop(store);
    while (oldest->held != NOT_HELD) {
        oldest++;
    }
    fresh = (HistorySegment) {
        .records = oldest->records,
        .first_number = current(store)->first_number + current(store)->used,
    };
    memmove(oldest, oldest + 1, (current(store) - oldest) * sizeof(*oldest));
    *current(store) = fresh;
    *store->next = fresh.records;
    store->syndromes = 0;
}

size_t store_make_room(HistoryStore *store)
{
    if (used_in(store, HISTORY_SEGMENTS - 1) - store->syndromes >=
        store->length) {
        start_segment(store);
    }
    return store->length + store->syndromes + MIN_ROOM -
           used_in(store, HISTORY_SEGMENTS - 1);
}

void store_add(HistoryStore *store, HistoryRecord record)
{
    store->syndromes += history_kind(&record) == HISTORY_SYNDROME;
    *(*store->next)++ = record;
}

const HistoryRecord *store_newest(const HistoryStore *store)
{
    for (size_t i = HISTORY_SEGMENTS; i-- > 0;) {
        if (used_in(store, i)) {
            return &store->segment[i].records[used_in(store, i) - 1];
        }
    }
    return NULL;
}

GArray *store_copy(const HistoryStore *store, size_t most)
{
    size_t total = 0, skipped;
    uint64_t number = 0;
    GArray *copy;

    for (size_t i = 0; i < HISTORY_SEGMENTS; i++) {
        total += used_in(store, i);
    }
    skipped = total - MIN(total, most);
    copy = g_array_sized_new(false, false, sizeof(HistoryRecord),
                             total - skipped + HISTORY_SEGMENTS);
    for (size_t i = 0; i < HISTORY_SEGMENTS; i++) {
        const HistorySegment *segment = &store->segment[i];
        size_t used = used_in(store, i), from = MIN(skipped, used);

        if (copy->len && used && segment->first_number != number) {
            HistoryRecord gap = {
                .source = segment->first_number - number,
                .info = history_insns(segment->records) << HISTORY_INSNS_SHIFT |
                        HISTORY_GAP,
            };

            g_array_append_val(copy, gap);
        }
        g_array_append_vals(copy, segment->records + from, used - from);
        skipped -= from;
        number = segment->first_number + used;
    }
    return copy;
}
