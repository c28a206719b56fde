/*
 * BRBE's TB flags, and the state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_LAYOUT_H
#define TARGET_ARM_BRBE_BRBE_LAYOUT_H

/* A flag for each BranchKind that is recorded, from BRBE_FIRST_FLAG up */
#define BRBE_FLAGS 6
#define BRBE_TB_RECORD(kinds) ((kinds) << BRBE_FIRST_FLAG)

#define BRBE_MAX_RECORDS 64
/* More than that, since a cycle count needs the record before */
#define BRBE_RING_SLOTS 128

/* A branch as generated code stores it */
typedef struct BRBESlot {
    uint64_t source;
    uint64_t target;
    uint64_t stamp;
    uint32_t tag;
    uint32_t unused;
} BRBESlot;

/* Records are numbered for ever; a number's low bits select its slot. */
typedef struct BRBESlots {
    uint64_t head;              /* the next number, times sizeof(BRBESlot) */
    BRBESlot slot[BRBE_RING_SLOTS];
} BRBESlots;

#endif
