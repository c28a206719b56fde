/*
 * The ring of branch records, which needs no CPU and so is tested alone
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_RING_H
#define TARGET_ARM_BRBE_BRBE_RING_H

#include "layout.h"
#include "rules.h"

/*
 * Generated code stores as little as it can: the target, the cycle count so far
 * and a tag, and the source only for an indirect branch. The tag holds the
 * BranchKind, whether the branch was mispredicted, the EL, and a direct
 * branch's offset in instructions.
 *
 * ring_decode() works out the record from the slot when someone reads it. That
 * depends on BRBCR's CC and MPRED, so before either changes the records are
 * "sealed": decoded for good, with BRBINF kept in sealed_inf. The records that
 * C code makes are sealed from the start.
 */
#define SLOT_TAG_KIND           7U
#define SLOT_TAG_SEALED         7U
#define SLOT_TAG_MISS_SHIFT     3
#define SLOT_TAG_EL_SHIFT       4
#define SLOT_TAG_OFFSET_SHIFT   6

/* Turns BRBESlots.head into the byte offset of the next slot */
#define RING_HEAD_MASK ((BRBE_RING_SLOTS - 1) * sizeof(BRBESlot))

typedef struct BRBERing {
    BRBESlots *hot;             /* in CPUARMState, for generated code */
    uint64_t sealed_inf[BRBE_RING_SLOTS];
    /* A slot's entry equals its record's number if that record has CCU = 1. */
    uint64_t count_restarted[BRBE_RING_SLOTS];
    uint64_t first_valid;       /* records with lower numbers are invalid */
    uint64_t first_unsealed;    /* valid records below this are sealed */
    /* CC and MPRED, as they apply to the records that are not sealed */
    bool counts_cycles;
    bool marks_mispredicts;
} BRBERing;

/* The tag of a branch that was predicted correctly. @offset is in bytes. */
static inline uint32_t ring_tag(BranchKind kind, unsigned el, int64_t offset)
{
    return kind | el << SLOT_TAG_EL_SHIFT |
           (uint32_t)(offset / 4) << SLOT_TAG_OFFSET_SHIFT;
}

static inline uint64_t ring_next_number(const BRBERing *ring)
{
    return ring->hot->head / sizeof(BRBESlot);
}

/* How many records are valid, in a buffer that holds @size */
static inline unsigned ring_valid_records(const BRBERing *ring, unsigned size)
{
    uint64_t made = ring_next_number(ring) - ring->first_valid;

    return made < size ? made : size;
}

/* Make the next record's cycle count unknown (CCU = 1). */
static inline void ring_restart_count(BRBERing *ring)
{
    uint64_t number = ring_next_number(ring);

    ring->count_restarted[number % BRBE_RING_SLOTS] = number;
}

static inline bool ring_count_restarted(const BRBERing *ring, uint64_t number)
{
    return ring->count_restarted[number % BRBE_RING_SLOTS] == number;
}

/* The cycles from the record before record @number until @stamp */
static inline uint64_t ring_cycles_before(const BRBERing *ring, uint64_t number,
                                          uint64_t stamp)
{
    return stamp - ring->hot->slot[(number - 1) % BRBE_RING_SLOTS].stamp;
}

/* BRBINF's CC and CCU for record @number, which was made at @stamp */
static inline uint64_t ring_cycle_fields(const BRBERing *ring, uint64_t number,
                                         uint64_t stamp)
{
    if (!ring->counts_cycles || ring_count_restarted(ring, number)) {
        return BRBINF_CCU;
    }
    return (uint64_t)brbe_encode_cycles(ring_cycles_before(ring, number, stamp))
           << BRBINF_CC_SHIFT;
}

/* Record @number, which must be valid */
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

/*
 * Record @index of a buffer that holds @size. Index 0 is the newest (D19.4,
 * R_TJGLK). An invalid record is all zeroes.
 */
static inline BRBERecord ring_read(const BRBERing *ring, unsigned size,
                                   unsigned index)
{
    if (index >= ring_valid_records(ring, size)) {
        return (BRBERecord) {};
    }
    return ring_decode(ring, ring_next_number(ring) - 1 - index);
}

/* Store @r as record @number, in a form that no later control changes. */
static inline void ring_seal(BRBERing *ring, uint64_t number, BRBERecord r)
{
    BRBESlot *slot = &ring->hot->slot[number % BRBE_RING_SLOTS];

    slot->source = r.source;
    slot->target = r.target;
    slot->tag = SLOT_TAG_SEALED | r.source_el << SLOT_TAG_EL_SHIFT;
    ring->sealed_inf[number % BRBE_RING_SLOTS] = r.inf;
}

/* Add @r as the newest record. The next cycle count runs from @stamp. */
static inline void ring_push(BRBERing *ring, BRBERecord r, uint64_t stamp)
{
    uint64_t number = ring_next_number(ring);

    ring_seal(ring, number, r);
    ring->hot->slot[number % BRBE_RING_SLOTS].stamp = stamp;
    ring->hot->head += sizeof(BRBESlot);
}

/* Invalidate every record (D19.4.1, R_LLHYN). */
static inline void ring_invalidate(BRBERing *ring)
{
    ring->first_valid = ring_next_number(ring);
    ring_restart_count(ring);
}

/*
 * Choose whether new records have cycle counts and mark mispredictions. The
 * records already made keep the old choice.
 */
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
