/*
 * The branch record ring
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_RING_H
#define TARGET_ARM_BRBE_BRBE_RING_H

#include "layout.h"
#include "rules.h"

/*
 * Generated code stores as little as it can: the target, the clock and a
 * constant tag, and the source only if the tag's offset cannot give it. A
 * record is worked out from that when it is read. It is "sealed", or worked
 * out for good, before a control that it depends on changes.
 */
#define SLOT_TAG_KIND           7U
#define SLOT_TAG_SEALED         7U
#define SLOT_TAG_MISS_SHIFT     3
#define SLOT_TAG_EL_SHIFT       4
#define SLOT_TAG_OFFSET_SHIFT   6

#define RING_HEAD_MASK ((BRBE_RING_SLOTS - 1) * sizeof(BRBESlot))

typedef struct BRBERing {
    BRBESlots *hot;
    uint64_t sealed_inf[BRBE_RING_SLOTS];
    uint64_t count_restarted[BRBE_RING_SLOTS];  /* numbers with CCU = 1 */
    uint64_t first_valid;
    uint64_t first_unsealed;
    bool counts_cycles;
    bool marks_mispredicts;
} BRBERing;

static inline uint32_t ring_tag(BranchKind kind, unsigned el, int64_t offset)
{
    return kind | el << SLOT_TAG_EL_SHIFT |
           (uint32_t)(offset / 4) << SLOT_TAG_OFFSET_SHIFT;
}

static inline uint64_t ring_next_number(const BRBERing *ring)
{
    return ring->hot->head / sizeof(BRBESlot);
}

static inline unsigned ring_valid_records(const BRBERing *ring, unsigned size)
{
    uint64_t made = ring_next_number(ring) - ring->first_valid;

    return made < size ? made : size;
}

/* The next record's cycle count will be unknown. */
static inline void ring_restart_count(BRBERing *ring)
{
    uint64_t number = ring_next_number(ring);

    ring->count_restarted[number % BRBE_RING_SLOTS] = number;
}

static inline bool ring_count_restarted(const BRBERing *ring, uint64_t number)
{
    return ring->count_restarted[number % BRBE_RING_SLOTS] == number;
}

static inline uint64_t ring_cycles_before(const BRBERing *ring, uint64_t number,
                                          uint64_t stamp)
{
    return stamp - ring->hot->slot[(number - 1) % BRBE_RING_SLOTS].stamp;
}

/* BRBINF's CC and CCU for the record of this number, made at @stamp */
static inline uint64_t ring_cycle_fields(const BRBERing *ring, uint64_t number,
                                         uint64_t stamp)
{
    if (!ring->counts_cycles || ring_count_restarted(ring, number)) {
        return BRBINF_CCU;
    }
    return (uint64_t)brbe_encode_cycles(ring_cycles_before(ring, number, stamp))
           << BRBINF_CC_SHIFT;
}

static inline BRBERecord ring_decode(const BRBERing *ring, uint64_t number)
{
    const BRBESlot *slot = &ring->hot->slot[number % BRBE_RING_SLOTS];
    unsigned kind = slot->tag & SLOT_TAG_KIND;
    BRBERecord r = { .source = slot->source, .target = slot->target };

    if (kind == SLOT_TAG_SEALED) {
        r.inf = ring->sealed_inf[number % BRBE_RING_SLOTS];
        r.source_el = slot->tag >> SLOT_TAG_EL_SHIFT;
        return r;
    }
    if (branch_is_direct(kind)) {
        r.source = r.target -
                   (int64_t)((int32_t)slot->tag >> SLOT_TAG_OFFSET_SHIFT) * 4;
    }
    r.source_el = (slot->tag >> SLOT_TAG_EL_SHIFT) & 3;
    r.inf = BRBINF_VALID | r.source_el << BRBINF_EL_SHIFT |
            brbe_branch_type(kind) << BRBINF_TYPE_SHIFT |
            ring_cycle_fields(ring, number, slot->stamp);
    if (ring->marks_mispredicts && (slot->tag & 1U << SLOT_TAG_MISS_SHIFT)) {
        r.inf |= BRBINF_MPRED;
    }
    return r;
}

/* Index 0 is the newest record. An invalid record is all zeroes. */
static inline BRBERecord ring_read(const BRBERing *ring, unsigned size,
                                   unsigned index)
{
    if (index >= ring_valid_records(ring, size)) {
        return (BRBERecord) {};
    }
    return ring_decode(ring, ring_next_number(ring) - 1 - index);
}

static inline void ring_seal(BRBERing *ring, uint64_t number, BRBERecord r)
{
    BRBESlot *slot = &ring->hot->slot[number % BRBE_RING_SLOTS];

    slot->source = r.source;
    slot->target = r.target;
    slot->tag = SLOT_TAG_SEALED | r.source_el << SLOT_TAG_EL_SHIFT;
    ring->sealed_inf[number % BRBE_RING_SLOTS] = r.inf;
}

static inline void ring_push(BRBERing *ring, BRBERecord r, uint64_t stamp)
{
    uint64_t number = ring_next_number(ring);

    ring_seal(ring, number, r);
    ring->hot->slot[number % BRBE_RING_SLOTS].stamp = stamp;
    ring->hot->head += sizeof(BRBESlot);
}

static inline void ring_invalidate(BRBERing *ring)
{
    ring->first_valid = ring_next_number(ring);
    ring_restart_count(ring);
}

static inline void ring_set_controls(BRBERing *ring, bool cycles,
                                     bool mispredicts)
{
    uint64_t next = ring_next_number(ring);
    uint64_t number = next - ring_valid_records(ring, BRBE_MAX_RECORDS);

    if (cycles == ring->counts_cycles &&
        mispredicts == ring->marks_mispredicts) {
        return;
    }
    if (number < ring->first_unsealed) {
        number = ring->first_unsealed;
    }
    for (; number < next; number++) {
        ring_seal(ring, number, ring_decode(ring, number));
    }
    ring->first_unsealed = next;
    ring->counts_cycles = cycles;
    ring->marks_mispredicts = mispredicts;
}

#endif
