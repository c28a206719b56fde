/*
 * The predictor's TB flag, and what the memory model tells other units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_LAYOUT_H
#define TARGET_ARM_BRBE_MODEL_LAYOUT_H

#define PREDICTOR_FLAGS 1
/* Call the dynamic predictor. The static one's answers are constants. */
#define PREDICTOR_TB_DYNAMIC (1 << PREDICTOR_FIRST_FLAG)

/* What the memory model counts; events.c has the event numbers. */
typedef enum MemoryEvent {
    MODEL_STALL_FRONTEND,
    MODEL_STALL_BACKEND,
    MODEL_L1I_REFILL,
    MODEL_L1D,
    MODEL_L1D_REFILL,
    MODEL_L1D_READ,
    MODEL_L2,
    MODEL_L2_READ,
    MODEL_LAST_LEVEL,
    MODEL_LAST_LEVEL_READ,
    MODEL_LAST_LEVEL_MISS,
    MODEL_LAST_LEVEL_READ_MISS,
    MODEL_PEER_READ,
    MODEL_MODIFYING_PEER_READ,
    MODEL_ITLB_REFILL,
    MODEL_ITLB_WALK,
    MODEL_DTLB,
    MODEL_DTLB_REFILL,
    MODEL_DTLB_WALK,
    MODEL_L2_TLB,
    MODEL_WALK,
    MEMORY_EVENTS,
} MemoryEvent;

/*
 * What the memory model found for one line, or for all of an instruction's
 * lines. SPE reads a sampled instruction's from env->profile.access.
 */
typedef struct ModelAccess {
    uint64_t events;            /* a bit for each MemoryEvent */
    uint64_t stall;             /* cycles that the access stalled */
    uint64_t translation_stall; /* the part of stall that was for translation */
    bool is_uncached;
} ModelAccess;

#endif
