/*
 * SPE: what a record tells of the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "memory.h"
#include "../model/timing.h"

#define MODELLED_EVENTS                                                        \
    (BIT(SPE_EVENT_L1D) | BIT(SPE_EVENT_L1D_MISS) | BIT(SPE_EVENT_TLB) |    \
     BIT(SPE_EVENT_WALK) | BIT(SPE_EVENT_LAST_LEVEL) |                      \
     BIT(SPE_EVENT_LAST_LEVEL_MISS) | BIT(SPE_EVENT_L2) |                   \
     BIT(SPE_EVENT_L2_MISS) | BIT(SPE_EVENT_MODIFIED) | BIT(SPE_EVENT_SNOOPED))

/*
 * The longest latency of an access to one line. A filter above this latency
 * would keep next to nothing even with the model, so it gets no warning.
 */
#define LONGEST_LATENCY \
    (1 + STORE_BUFFER_LATENCY + STALL_FOR_WALK + STALL_FOR_MEMORY)

/*
 * The Events packet's bits for the model's @events. Each bit follows the PMU
 * event that D18.2.6 names for it.
 */
static uint32_t event_bits(const SPESample *s, uint64_t events)
{
    static const struct {
        MemoryEvent event;
        uint8_t bit;
        bool is_for_v1p4_loads;
    } bits[] = {
        { MODEL_L1D, SPE_EVENT_L1D },
        { MODEL_L1D_REFILL, SPE_EVENT_L1D_MISS },
        { MODEL_DTLB, SPE_EVENT_TLB },
        { MODEL_DTLB_WALK, SPE_EVENT_WALK },
        { MODEL_LAST_LEVEL, SPE_EVENT_LAST_LEVEL },
        { MODEL_LAST_LEVEL_MISS, SPE_EVENT_LAST_LEVEL_MISS },
        { MODEL_L2_READ, SPE_EVENT_L2, true },
        { MODEL_LAST_LEVEL_READ, SPE_EVENT_L2_MISS, true },
        { MODEL_MODIFYING_PEER_READ, SPE_EVENT_MODIFIED, true },
        { MODEL_PEER_READ, SPE_EVENT_SNOOPED, true },
    };
    bool is_v1p4_load = s->is_v1p4 && (s->traits & INSN_LOAD);
    uint32_t result = 0;

    for (size_t i = 0; i < ARRAY_SIZE(bits); i++) {
        if (is_v1p4_load || !bits[i].is_for_v1p4_loads) {
            result |= extract64(events, bits[i].event, 1) << bits[i].bit;
        }
    }
    return result;
}

/*
 * Where a load's data came from: the slowest source, if it read several lines
 */
static uint8_t data_source(const ModelAccess *access)
{
    if (access->is_uncached ||
        (access->events & BIT_ULL(MODEL_LAST_LEVEL_READ_MISS))) {
        return SPE_SOURCE_DRAM;
    }
    if (access->events & BIT_ULL(MODEL_PEER_READ)) {
        return SPE_SOURCE_PEER_CORE;
    }
    if (access->events & BIT_ULL(MODEL_LAST_LEVEL_READ)) {
        return SPE_SOURCE_SYSTEM_CACHE;
    }
    return access->events & BIT_ULL(MODEL_L2_READ) ? SPE_SOURCE_L2 :
                                                     SPE_SOURCE_L1D;
}

void spe_describe_access(SPESample *s, const ModelAccess *access)
{
    bool is_made = access->events || access->is_uncached;

    s->events |= event_bits(s, access->events);
    s->stall = access->stall;
    s->has_translation = is_made;
    s->translation_latency = access->translation_stall;
    s->has_source = is_made && (s->traits & INSN_LOAD);
    s->source = data_source(access);
    if (is_made && !s->has_source) {
        s->issue_latency = STORE_BUFFER_LATENCY;
    }
}

void spe_warn_if_filters_need_model(const SPEFilters *f)
{
    bool wants_latency = (f->pmsfcr & PMSFCR_FL) && f->pmslatfr > 1 &&
                         f->pmslatfr <= LONGEST_LATENCY;
    bool wants_event = (f->pmsfcr & PMSFCR_FE) &&
                       (f->pmsevfr & MODELLED_EVENTS);

    if (wants_latency || wants_event) {
        warn_report_once("SPE keeps no sample: a filter on latency, as perf "
                         "mem and perf c2c set, or on cache or TLB events "
                         "needs the CPU property memory-model=on");
    }
}
