/*
 * SPE: Arm's numbers for the events that the PMU can count
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "events.h"
#include "state.h"

ProfileEvent spe_find_event(const ARMCPU *cpu, unsigned number)
{
    bool v1p4 = id_spe(cpu) >= ID_SPE_V1P4;

    switch (number) {
    case 0x4000:    /* SAMPLE_POP */
        return SAMPLE_EVENT(SAMPLE_POPULATION);
    case 0x4001:    /* SAMPLE_FEED */
        return SAMPLE_EVENT(SAMPLE_TAKEN);
    case 0x4002:    /* SAMPLE_FILTRATE */
        return SAMPLE_EVENT(SAMPLE_KEPT);
    case 0x4003:    /* SAMPLE_COLLISION: a sample is over before the next */
        return EVENT_NEVER;
    case 0x8122:    /* SAMPLE_FEED_DS */
        return event_if(has_source_filter(cpu),
                        SAMPLE_EVENT(SAMPLE_PASSES_SOURCE));
    case 0x8123:    /* SAMPLE_BUFFER_FULL */
        return event_if(v1p4, SAMPLE_EVENT(SAMPLE_FILLS_BUFFER));
    case 0x812a:    /* SAMPLE_FEED_BR */
        return SAMPLE_EVENT(SAMPLE_OF_BRANCH);
    case 0x812b:    /* SAMPLE_FEED_LD */
        return SAMPLE_EVENT(SAMPLE_OF_LOAD);
    case 0x812c:    /* SAMPLE_FEED_ST */
        return SAMPLE_EVENT(SAMPLE_OF_STORE);
    case 0x812d:    /* SAMPLE_FEED_OP */
        return SAMPLE_EVENT(SAMPLE_PASSES_TYPE);
    case 0x812e:    /* SAMPLE_FEED_EVENT */
        return SAMPLE_EVENT(SAMPLE_PASSES_EVENTS);
    case 0x812f:    /* SAMPLE_FEED_LAT */
        return SAMPLE_EVENT(SAMPLE_PASSES_LATENCY);
    case 0x8348:    /* SAMPLE_FEED_FP */
        return event_if(v1p4, SAMPLE_EVENT(SAMPLE_OF_FP));
    case 0x8349:    /* SAMPLE_FEED_SIMD */
        return event_if(v1p4, SAMPLE_EVENT(SAMPLE_OF_SIMD));
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}
