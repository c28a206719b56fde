/*
 * The events that the exact PMU counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_EVENTS_H
#define TARGET_ARM_BRBE_PMU_EVENTS_H

#include "../core/profile.h"

enum {
    SW_INCR = 0x00,
    CPU_CYCLES = 0x11,
    CHAIN = 0x1e,
};

/* Besides each ProfileEvent */
enum {
    EVENT_WITHOUT_TOTAL = EVENT_COUNT,
    EVENT_NOT_IMPLEMENTED,
};

static inline unsigned pmu_spe_event(unsigned number)
{
    switch (number) {
    case 0x4000:    /* SAMPLE_POP */
        return EVENT_SAMPLEABLE;
    case 0x4001:    /* SAMPLE_FEED */
        return EVENT_SAMPLE;
    case 0x4002:    /* SAMPLE_FILTRATE */
        return EVENT_SAMPLE_KEPT;
    case 0x4003:    /* SAMPLE_COLLISION: a sample is over before the next */
        return EVENT_WITHOUT_TOTAL;
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

/* What the architecture's event @number is counted from */
static inline unsigned pmu_event(const ARMCPU *cpu, unsigned number)
{
    switch (number) {
    case SW_INCR:
    case CHAIN:
        return EVENT_WITHOUT_TOTAL;
    case 0x06:      /* LD_RETIRED */
        return EVENT_LOAD;
    case 0x07:      /* ST_RETIRED */
        return EVENT_STORE;
    case 0x08:      /* INST_RETIRED */
    case CPU_CYCLES:
        return EVENT_INSN;
    case 0x09:      /* EXC_TAKEN */
        return EVENT_EXCEPTION;
    case 0x0a:      /* EXC_RETURN */
        return EVENT_EXCEPTION_RETURN;
    case 0x0c:      /* PC_WRITE_RETIRED */
        return EVENT_BRANCH_TAKEN;
    case 0x0d:      /* BR_IMMED_RETIRED */
        return EVENT_BRANCH_DIRECT;
    case 0x0e:      /* BR_RETURN_RETIRED */
        return EVENT_BRANCH_RETURN;
    case 0x10:      /* BR_MIS_PRED */
    case 0x22:      /* BR_MIS_PRED_RETIRED */
        return EVENT_BRANCH_MISS;
    case 0x12:      /* BR_PRED */
    case 0x21:      /* BR_RETIRED */
        return EVENT_BRANCH;
    case 0x13:      /* MEM_ACCESS */
        return EVENT_ACCESS;
    case 0x811f:    /* BRB_FILTRATE */
        return id_brbe(cpu) ? EVENT_RECORD : EVENT_NOT_IMPLEMENTED;
    default:
        return id_spe(cpu) ? pmu_spe_event(number) : EVENT_NOT_IMPLEMENTED;
    }
}

/* What generated code must do, besides counting instructions */
static inline uint32_t pmu_event_tb_flags(ProfileEvent event)
{
    switch (event) {
    case EVENT_BRANCH_MISS:
        return PROFILE_TB_BRANCH_EVENTS | PROFILE_TB_PREDICT;
    case EVENT_BRANCH:
    case EVENT_BRANCH_TAKEN:
    case EVENT_BRANCH_DIRECT:
    case EVENT_BRANCH_RETURN:
    case EVENT_RECORD:
        return PROFILE_TB_BRANCH_EVENTS;
    case EVENT_LOAD:
    case EVENT_STORE:
    case EVENT_ACCESS:
        return PROFILE_TB_MEMORY_EVENTS;
    default:
        return 0;
    }
}

#endif
