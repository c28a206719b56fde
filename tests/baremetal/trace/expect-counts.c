/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The definitions of the events and filters, applied to a trace. */
#include "counters.h"

#define EVENT(name) { #name, name }

const Event trace_events[TRACE_EVENTS] = {
    EVENT(INST_RETIRED), EVENT(CPU_CYCLES), EVENT(BR_RETIRED),
    EVENT(PC_WRITE_RETIRED), EVENT(BR_IMMED_RETIRED), EVENT(BR_RETURN_RETIRED),
    EVENT(BR_PRED), EVENT(BR_MIS_PRED), EVENT(BR_MIS_PRED_RETIRED),
    EVENT(EXC_TAKEN), EVENT(EXC_RETURN), EVENT(LD_RETIRED), EVENT(ST_RETIRED),
    EVENT(MEM_ACCESS), EVENT(CID_WRITE_RETIRED), EVENT(INST_SPEC),
    EVENT(TTBR_WRITE_RETIRED), EVENT(MEM_ACCESS_RD), EVENT(MEM_ACCESS_WR),
    EVENT(LDREX_SPEC), EVENT(STREX_PASS_SPEC), EVENT(STREX_FAIL_SPEC),
    EVENT(STREX_SPEC), EVENT(LD_SPEC), EVENT(ST_SPEC), EVENT(LDST_SPEC),
    EVENT(PC_WRITE_SPEC), EVENT(BR_IMMED_SPEC), EVENT(BR_RETURN_SPEC),
    EVENT(BR_INDIRECT_SPEC), EVENT(ISB_SPEC), EVENT(DSB_SPEC), EVENT(DMB_SPEC),
    EVENT(CSDB_SPEC), EVENT(RC_LD_SPEC), EVENT(RC_ST_SPEC),
    EVENT(BR_RETURN_ANY_RETIRED), EVENT(BR_IND_RETIRED), EVENT(CAS_SPEC),
    EVENT(LSE_LD_SPEC), EVENT(LSE_ST_SPEC), EVENT(LSE_LDST_SPEC),
    EVENT(LD_ANY_RETIRED), EVENT(ST_ANY_RETIRED), EVENT(LDST_ANY_RETIRED),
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

static bool has_all(unsigned what, unsigned bits)
{
    return (what & bits) == bits;
}

static bool is_of_kind(unsigned what, unsigned event)
{
    switch (event) {
    case LD_SPEC:
    case LD_ANY_RETIRED:
        return what & (LOADS | SKIPS_LOAD);
    case ST_SPEC:
    case ST_ANY_RETIRED:
        return what & (STORES | SKIPS_STORE);
    case LDST_SPEC:
    case LDST_ANY_RETIRED:
        return what & (LOADS | SKIPS_LOAD | STORES | SKIPS_STORE);
    case LDREX_SPEC:
        return has_all(what, EXCLUSIVE | LOADS);
    case STREX_SPEC:
        return (what & EXCLUSIVE) && !(what & LOADS);
    case STREX_PASS_SPEC:
        return has_all(what, EXCLUSIVE | STORES);
    case STREX_FAIL_SPEC:
        return has_all(what, EXCLUSIVE | SKIPS_STORE);
    case RC_LD_SPEC:
        return what & ACQUIRES;
    case RC_ST_SPEC:
        return what & RELEASES;
    case CAS_SPEC:
        return what & COMPARES;
    case LSE_LD_SPEC:
        return has_all(what, LSE | LOADS);
    case LSE_ST_SPEC:
        return (what & LSE) && !(what & LOADS);
    case LSE_LDST_SPEC:
        return what & LSE;
    case ISB_SPEC:
        return (what & SYSTEM_MASK) == IS_ISB;
    case DSB_SPEC:
        return (what & SYSTEM_MASK) == IS_DSB;
    case DMB_SPEC:
        return (what & SYSTEM_MASK) == IS_DMB;
    case CSDB_SPEC:
        return (what & SYSTEM_MASK) == IS_CSDB;
    case TTBR_WRITE_RETIRED:
        return (what & SYSTEM_MASK) == WRITES_TTBR;
    case CID_WRITE_RETIRED:
        return (what & SYSTEM_MASK) == WRITES_CONTEXTIDR;
    default:
        bail_out("event %x does not follow from a trace", event);
    }
}

unsigned step_events(const Step *step, unsigned event)
{
    unsigned what = step->what, type = what & TYPE_MASK;
    bool branch = what & BRANCHES;
    bool immediate = type == TYPE_DIRECT || type == TYPE_CALL ||
                     type == TYPE_CONDITIONAL;

    switch (event) {
    case INST_RETIRED:
    case INST_SPEC:
    case CPU_CYCLES:
        return !!(what & RETIRES);
    case BR_RETIRED:
    case BR_PRED:
    case PC_WRITE_SPEC:
        return branch;
    case PC_WRITE_RETIRED:
        return !!(what & TAKEN);
    case BR_IMMED_RETIRED:
    case BR_IMMED_SPEC:
        return branch && immediate;
    case BR_INDIRECT_SPEC:
    case BR_IND_RETIRED:
        return branch && !immediate;
    case BR_RETURN_SPEC:
    case BR_RETURN_ANY_RETIRED:
        return branch && type == TYPE_RETURN;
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
    case MEM_ACCESS_RD:
        return !!(what & LOADS);
    case ST_RETIRED:
    case MEM_ACCESS_WR:
        return !!(what & STORES);
    case MEM_ACCESS:
        return !!(what & LOADS) + !!(what & STORES);
    case BRB_FILTRATE:
        return !!(what & CAPTURED);
    default:
        return is_of_kind(what, event);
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
