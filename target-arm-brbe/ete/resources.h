/*
 * The trace unit's comparators, counters, sequencer and selectors (D4.6)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_RESOURCES_H
#define TARGET_ARM_BRBE_ETE_RESOURCES_H

#include "packets.h"
#include "registers.h"

/* What the comparators make of one block of instructions */
typedef struct ETEMatches {
    uint8_t addresses;          /* a bit for each single address comparator */
    uint8_t ranges;
    uint8_t whole_ranges;       /* the ranges that hold all of the block */
    bool id, vmid;
} ETEMatches;

/* What the resources do in one cycle */
typedef struct ETEOutputs {
    bool views;                 /* the event in TRCVICTLR */
    bool wants_timestamp;
    uint8_t events;
} ETEOutputs;

/*
 * Compare the block from @first to @last, which runs in @context. The HAS_VMID
 * bit of @context says whether the virtual context identifier may be seen.
 */
ETEMatches ete_compare(const ETERegisters *r, const ETEContext *context,
                       uint64_t first, uint64_t last);

/* Whether @exlevel, the field of TRCVICTLR or TRCACATR, lets @context pass */
bool ete_level_passes(unsigned exlevel, const ETEContext *context);

/*
 * Apply the start/stop and include/exclude functions of ViewInst to a block,
 * and return whether both let it pass. Updates TRCVICTLR.SSSTATUS.
 */
bool ete_addresses_pass(ETERegisters *r, const ETEMatches *matches);

/*
 * Run the counters and the sequencer for as many of @cycles as have the same
 * @outputs, and return how many. *@pulses carries the resources that are active
 * for one cycle over to the next.
 */
uint64_t ete_run_resources(ETERegisters *r, uint8_t *pulses,
                           const ETEMatches *matches, uint64_t cycles,
                           ETEOutputs *outputs);

/*
 * Whether the resources do nothing but ask for timestamps with a counter that
 * runs freely, as Linux sets them up. If so, sets @views as in ETEOutputs.
 */
bool ete_resources_are_simple(const ETERegisters *r, bool *views);

/*
 * For simple resources: run any number of @cycles at once, and return whether a
 * timestamp is wanted.
 */
bool ete_skip_cycles(ETERegisters *r, uint64_t cycles);

#endif
