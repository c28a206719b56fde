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
/* More slots than records, since a cycle count needs the previous record */
#define BRBE_RING_SLOTS 128

/* A branch as generated code stores it. ring.h turns a slot into a record. */
typedef struct BRBESlot {
    uint64_t source;            /* not stored for a direct branch */
    uint64_t target;
    uint64_t stamp;             /* profile_cycles() at the branch */
    uint32_t tag;               /* see SLOT_TAG_* in ring.h */
    uint32_t unused;            /* pads the slot to a power of two */
} BRBESlot;

/* Each record has a number, which never wraps. Its low bits pick the slot. */
typedef struct BRBESlots {
    uint64_t head;              /* the next number, times sizeof(BRBESlot) */
    BRBESlot slot[BRBE_RING_SLOTS];
} BRBESlots;

#endif
