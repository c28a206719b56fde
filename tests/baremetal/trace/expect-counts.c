/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The definitions of the events and filters, applied to a trace. */
#include "counters.h"

#define EVENT(name) { #name, name }

const Event trace_events[TRACE_EVENTS] = {
    EVENT(INST_RETIRED), EVENT(CPU_CYCLES), EVENT(BR_RETIRED),
    EVENT(PC_WRITE_RETIRED), EVENT(BR_IMMED_RETIRED), EVENT(BR_RETURN_RETIRED),
    EVENT(BR_PRED), EVENT(BR_MIS_PRED), EVENT(BR_MIS_PRED_RETIRED),
    EVENT(EXC_TAKEN), EVENT(EXC_RETURN), EVENT(LD_RETIRED), EVENT(ST_RETIRED),
    EVENT(MEM_ACCESS),
};

bool filter_counts(uint64_t type, int el, SecurityState state)
{
    /* The bit that inverts U, P or NSH in each Security state. */
    static const uint64_t inverts[3][3] = {
        [NON_SECURE] = { PMEVTYPER_NSU, PMEVTYPER_NSK, 0 },
        [SECURE] = { 0, 0, PMEVTYPER_SH },
        [REALM] = { PMEVTYPER_RLU, PMEVTYPER_RLK, PMEVTYPER_RLH },
    };
    bool inverted;

    if (el == 3) {
        return !(type & PMEVTYPER_P) == !(type & PMEVTYPER_M);
    }
    inverted = top_el == 3 && (type & inverts[state][el]);
    if (el == 2) {
        return !!(type & PMEVTYPER_NSH) != inverted;
    }
    return !(type & (el ? PMEVTYPER_P : PMEVTYPER_U)) != inverted;
}

unsigned step_events(const Step *step, unsigned event)
{
    unsigned what = step->what, type = what & TYPE_MASK;
    bool branch = what & BRANCHES;

    switch (event) {
    case INST_RETIRED:
    case CPU_CYCLES:
        return !!(what & RETIRES);
    case BR_RETIRED:
    case BR_PRED:
        return branch;
    case PC_WRITE_RETIRED:
        return !!(what & TAKEN);
    case BR_IMMED_RETIRED:
        return branch && (type == TYPE_DIRECT || type == TYPE_CALL ||
                          type == TYPE_CONDITIONAL);
    case BR_RETURN_RETIRED:
        return (what & TAKEN) && type == TYPE_RETURN;
    case BR_MIS_PRED:
    case BR_MIS_PRED_RETIRED:
        return !!(what & MISPREDICTED);
    case EXC_TAKEN:
        return !!(what & EXCEPTION);
    case EXC_RETURN:
        return branch && type == TYPE_ERET;
    case LD_RETIRED:
        return !!(what & LOADS);
    case ST_RETIRED:
        return !!(what & STORES);
    case MEM_ACCESS:
        return !!(what & LOADS) + !!(what & STORES);
    case BRB_FILTRATE:
        return !!(what & CAPTURED);
    default:
        bail_out("event %x does not follow from a trace", event);
    }
}

uint64_t expect_count(const Path *path, uint64_t type)
{
    SecurityState state = security_state();
    uint64_t at_level[4] = { }, count = 0;

    for (int i = 0; i < path->length; i++) {
        const Step *step = &path->steps[i];

        at_level[step->el] += step_events(step, type & EVENT_MASK);
    }
    for (int el = 0; el < 4; el++) {
        count += filter_counts(type, el, state) ? at_level[el] : 0;
    }
    return count;
}

bool count_matches(const Path *path, int counter, uint64_t type)
{
    uint64_t got = counter_read(counter), want = expect_count(path, type);

    if (got != want) {
        print("# counter %d, type %lx: got %lu, want %lu\n",
              counter, type, got, want);
    }
    return got == want;
}
