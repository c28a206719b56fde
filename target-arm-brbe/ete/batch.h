/*
 * One batch of the trace unit's work, and the elements that it puts out
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_BATCH_H
#define TARGET_ARM_BRBE_ETE_BATCH_H

#include "state.h"

/* The work on all that has run from the log's first entry up to now */
typedef struct ETEBatch {
    CPUARMState *env;
    ETERegisters *r;
    const ETEView *view;
    ETEStream *stream;
    ETEPackets *packets;
    uint64_t now;               /* profile_cycles() */
    uint64_t time;              /* the timer's count now, with timestamps on */
    unsigned threshold;         /* for cycle counts; 0 if they are off */
    /* The bytes go to the buffer once there are this many. */
    uint32_t hand_over_at;
} ETEBatch;

/* A request for a timestamp from a resource waits this long after the last. */
#define ETE_TIMESTAMP_GAP 512

ETEBatch ete_begin_batch(CPUARMState *env);

/* With @flush, hand all that waits to the buffer, atoms too. */
void ete_end_batch(ETEBatch *batch, bool flush);

/* Before an atom or an exception: meet ETEStream.needs. */
void ete_begin_element(ETEBatch *batch);

/* After an atom or an exception at @cycles: any cycle count and timestamp */
void ete_end_element(ETEBatch *batch, uint64_t cycles);

/* The ETEEvents in the mask @events occur. */
void ete_signal_events(ETEBatch *batch, unsigned events);

/* @address as ETEPackets has it. Bit 0 of @target is PSTATE.T in AArch32. */
static inline uint64_t ete_traced_address(const ETEView *view, uint64_t target)
{
    bool is_t32 = !(view->context.state & ETE_CONTEXT_AARCH64) && (target & 1);

    return is_t32 ? target : target & ~3ULL;
}

#endif
