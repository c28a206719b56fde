/*
 * The events that the exact PMU counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "cpu-features.h"
#include "events.h"

#define MAX_WARNINGS 8

static ProfileEvent only_if(bool is_implemented, ProfileEvent event)
{
    return is_implemented ? event : EVENT_NOT_IMPLEMENTED;
}

static ProfileEvent spe_event(const ARMCPU *cpu, unsigned number)
{
    bool v1p4 = id_spe(cpu) >= ID_SPE_V1P4;

    switch (number) {
    case 0x4000:    /* SAMPLE_POP */
        return EVENT_SAMPLEABLE;
    case 0x4001:    /* SAMPLE_FEED */
        return EVENT_SAMPLE;
    case 0x4002:    /* SAMPLE_FILTRATE */
        return EVENT_SAMPLE_KEPT;
    case 0x4003:    /* SAMPLE_COLLISION: a sample is over before the next */
        return EVENT_NEVER;
    case 0x8122:    /* SAMPLE_FEED_DS */
        return only_if(has_source_filter(cpu), EVENT_SAMPLE_OF_SOURCE);
    case 0x8123:    /* SAMPLE_BUFFER_FULL */
        return only_if(v1p4, EVENT_BUFFER_FULL);
    case 0x812a:    /* SAMPLE_FEED_BR */
        return EVENT_SAMPLE_BRANCH;
    case 0x812b:    /* SAMPLE_FEED_LD */
        return EVENT_SAMPLE_LOAD;
    case 0x812c:    /* SAMPLE_FEED_ST */
        return EVENT_SAMPLE_STORE;
    case 0x812d:    /* SAMPLE_FEED_OP */
        return EVENT_SAMPLE_OF_TYPE;
    case 0x812e:    /* SAMPLE_FEED_EVENT */
        return EVENT_SAMPLE_OF_EVENTS;
    case 0x812f:    /* SAMPLE_FEED_LAT */
        return EVENT_SAMPLE_OF_LATENCY;
    case 0x8348:    /* SAMPLE_FEED_FP */
        return only_if(v1p4, EVENT_SAMPLE_FP);
    case 0x8349:    /* SAMPLE_FEED_SIMD */
        return only_if(v1p4, EVENT_SAMPLE_SIMD);
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

/* D14.6 requires those of stalls and caches, even without the model. */
static ProfileEvent event_of_feature(const ARMCPU *cpu, unsigned number)
{
    bool sme = cpu_isar_feature(aa64_sme, cpu);

    switch (number) {
    case 0x14:      /* L1I_CACHE */
        return only_if(id_pmu(cpu) >= ID_PMU_V3P9, EVENT_NEVER);
    case 0x23:      /* STALL_FRONTEND */
    case 0x24:      /* STALL_BACKEND */
        return only_if(cpu_isar_feature(aa64_pmuv3p1, cpu), EVENT_NEVER);
    case 0x39:      /* L1D_CACHE_LMISS_RD */
    case 0x3c:      /* STALL */
    case 0x40:      /* L1D_CACHE_RD */
    case 0x4006:    /* L1I_CACHE_LMISS */
        return only_if(cpu_isar_feature(aa64_pmuv3p4, cpu), EVENT_NEVER);
    case 0x8002:    /* SVE_INST_RETIRED */
    case 0x8006:    /* SVE_INST_SPEC */
        return only_if(sme || cpu_isar_feature(aa64_sve, cpu), EVENT_SVE);
    case 0x811f:    /* BRB_FILTRATE */
        return only_if(id_brbe(cpu), EVENT_RECORD);
    case 0x8358:    /* SME_RETIRED */
    case 0x835c:    /* SME_SPEC */
        return only_if(sme, EVENT_SME_DATA);
    case 0x835a:    /* SME_INST_RETIRED */
    case 0x835e:    /* SME_INST_SPEC */
        return only_if(sme, EVENT_SME);
    default:
        return only_if(id_spe(cpu), spe_event(cpu, number));
    }
}

/* Each instruction is one fetch and one operation, and a cycle has one slot. */
static ProfileEvent memory_event(unsigned number)
{
    switch (number) {
    case 0x14:      /* L1I_CACHE */
    case 0x1b:      /* INST_SPEC */
    case 0x26:      /* L1I_TLB */
    case 0x3a:      /* OP_RETIRED */
    case 0x3b:      /* OP_SPEC */
        return EVENT_INSN;
    case 0x1d:      /* BUS_CYCLES */
        return EVENT_CYCLE;
    case 0x3c:      /* STALL */
    case 0x3f:      /* STALL_SLOT */
        return EVENT_STALL;
    case 0x23:      /* STALL_FRONTEND */
    case 0x3e:      /* STALL_SLOT_FRONTEND */
        return EVENT_STALL_FRONTEND;
    case 0x24:      /* STALL_BACKEND */
    case 0x3d:      /* STALL_SLOT_BACKEND */
        return EVENT_STALL_BACKEND;
    case 0x01:      /* L1I_CACHE_REFILL */
    case 0x4006:    /* L1I_CACHE_LMISS */
        return EVENT_L1I_REFILL;
    case 0x04:      /* L1D_CACHE */
        return EVENT_L1D;
    case 0x03:      /* L1D_CACHE_REFILL */
        return EVENT_L1D_REFILL;
    case 0x40:      /* L1D_CACHE_RD */
        return EVENT_L1D_READ;
    case 0x16:      /* L2D_CACHE */
        return EVENT_L2;
    case 0x39:      /* L1D_CACHE_LMISS_RD */
    case 0x42:      /* L1D_CACHE_REFILL_RD */
    case 0x50:      /* L2D_CACHE_RD */
        return EVENT_L2_READ;
    case 0x17:      /* L2D_CACHE_REFILL */
    case 0x32:      /* LL_CACHE */
        return EVENT_LAST_LEVEL;
    case 0x36:      /* LL_CACHE_RD */
    case 0x4009:    /* L2D_CACHE_LMISS_RD */
        return EVENT_LAST_LEVEL_READ;
    case 0x33:      /* LL_CACHE_MISS */
        return EVENT_LAST_LEVEL_MISS;
    case 0x37:      /* LL_CACHE_MISS_RD */
        return EVENT_LAST_LEVEL_READ_MISS;
    case 0x8194:    /* DSNP_HIT_RD */
        return EVENT_PEER_READ;
    case 0x8224:    /* DSNP_HITM_RD */
        return EVENT_MODIFYING_PEER_READ;
    case 0x02:      /* L1I_TLB_REFILL */
        return EVENT_ITLB_REFILL;
    case 0x35:      /* ITLB_WALK */
        return EVENT_ITLB_WALK;
    case 0x25:      /* L1D_TLB */
        return EVENT_DTLB;
    case 0x05:      /* L1D_TLB_REFILL */
        return EVENT_DTLB_REFILL;
    case 0x34:      /* DTLB_WALK */
        return EVENT_DTLB_WALK;
    case 0x2f:      /* L2D_TLB */
        return EVENT_L2_TLB;
    case 0x2d:      /* L2D_TLB_REFILL */
        return EVENT_WALK;
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

ProfileEvent pmu_event(const ARMCPU *cpu, unsigned number)
{
    if (profile_models_memory(cpu) &&
        memory_event(number) != EVENT_NOT_IMPLEMENTED) {
        return memory_event(number);
    }
    switch (number) {
    case SW_INCR:   /* the counters see to these two themselves */
    case CHAIN:
        return EVENT_NEVER;
    case 0x06:      /* LD_RETIRED */
        return EVENT_LOAD;
    case 0x07:      /* ST_RETIRED */
        return EVENT_STORE;
    case INST_RETIRED:
        return EVENT_INSN;
    case CPU_CYCLES:
        return EVENT_CYCLE;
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
    default:
        return event_of_feature(cpu, number);
    }
}

uint32_t pmu_event_tb_flags(ProfileEvent event)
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
    case EVENT_SVE:
    case EVENT_SME:
    case EVENT_SME_DATA:
        return PROFILE_TB_CLASS_EVENTS;
    default:
        return 0;
    }
}

void pmu_warn_of_event(unsigned number)
{
    static unsigned long is_named[BITS_TO_LONGS(PMXEVTYPER_EVTCOUNT + 1)];
    static unsigned warnings;
    unsigned nth;

    if (qatomic_read(&is_named[BIT_WORD(number)]) & BIT_MASK(number) ||
        qatomic_fetch_or(&is_named[BIT_WORD(number)], BIT_MASK(number)) &
        BIT_MASK(number)) {
        return;
    }
    nth = qatomic_inc_fetch(&warnings);
    if (nth <= MAX_WARNINGS) {
        warn_report("PMU event 0x%x is not implemented, so its count stays 0. "
                    "%s%s", number,
                    memory_event(number) == EVENT_NOT_IMPLEMENTED ?
                    "pmu.md lists those that are" :
                    "It needs -cpu max,memory-model=on",
                    nth == MAX_WARNINGS ? ". No more will be named" : "");
    }
}
