/*
 * Arm's event numbers, mapped to the events that the core keeps totals of
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "cpu-features.h"
#include "events.h"
#include "../config/identity.h"
#include "../core/update.h"
#include "../model/events.h"

#define MAX_WARNINGS 8

static ProfileEvent detail(InsnDetail which)
{
    return EVENT_DETAIL + which;
}

/* The events that tell kinds of instruction or exception apart, on any CPU */
static ProfileEvent event_by_kind(unsigned number)
{
    switch (number) {
    case 0x0b:      /* CID_WRITE_RETIRED */
        return detail(DETAIL_CONTEXTIDR_WRITE);
    case 0x1c:      /* TTBR_WRITE_RETIRED */
        return detail(DETAIL_TTBR_WRITE);
    case 0x6c:      /* LDREX_SPEC */
        return detail(DETAIL_LOAD_EXCLUSIVE);
    case 0x6d:      /* STREX_PASS_SPEC */
        return detail(DETAIL_EXCLUSIVE_PASSED);
    case 0x6e:      /* STREX_FAIL_SPEC */
        return detail(DETAIL_EXCLUSIVE_FAILED);
    case 0x6f:      /* STREX_SPEC */
        return detail(DETAIL_STORE_EXCLUSIVE);
    case 0x70:      /* LD_SPEC */
    case 0x82a8:    /* LD_ANY_RETIRED */
        return detail(DETAIL_LOAD);
    case 0x71:      /* ST_SPEC */
    case 0x82a9:    /* ST_ANY_RETIRED */
        return detail(DETAIL_STORE);
    case 0x72:      /* LDST_SPEC */
    case 0x82aa:    /* LDST_ANY_RETIRED */
        return detail(DETAIL_LOAD_OR_STORE);
    case 0x79:      /* BR_RETURN_SPEC */
    case 0x810e:    /* BR_RETURN_ANY_RETIRED */
        return detail(DETAIL_RETURN);
    case 0x7a:      /* BR_INDIRECT_SPEC */
    case 0x811d:    /* BR_IND_RETIRED */
        return detail(DETAIL_INDIRECT_BRANCH);
    case 0x7c:      /* ISB_SPEC */
        return detail(DETAIL_ISB);
    case 0x7d:      /* DSB_SPEC */
        return detail(DETAIL_DSB);
    case 0x7e:      /* DMB_SPEC */
        return detail(DETAIL_DMB);
    case 0x7f:      /* CSDB_SPEC */
        return detail(DETAIL_CSDB);
    case 0x81:      /* EXC_UNDEF */
        return EVENT_LOCAL_OTHER;
    case 0x82:      /* EXC_SVC */
        return EVENT_LOCAL_SVC;
    case 0x83:      /* EXC_PABORT */
        return EVENT_LOCAL_INSN_ABORT;
    case 0x84:      /* EXC_DABORT */
        return EVENT_LOCAL_DATA_ABORT;
    case 0x86:      /* EXC_IRQ */
        return EVENT_LOCAL_IRQ;
    case 0x87:      /* EXC_FIQ */
        return EVENT_LOCAL_FIQ;
    case 0x88:      /* EXC_SMC */
        return EVENT_SMC;
    case 0x8a:      /* EXC_HVC */
        return EVENT_HVC;
    case 0x8b:      /* EXC_TRAP_PABORT */
        return EVENT_TRAPPED_INSN_ABORT;
    case 0x8c:      /* EXC_TRAP_DABORT */
        return EVENT_TRAPPED_DATA_ABORT;
    case 0x8d:      /* EXC_TRAP_OTHER */
        return EVENT_TRAPPED_OTHER;
    case 0x8e:      /* EXC_TRAP_IRQ */
        return EVENT_TRAPPED_IRQ;
    case 0x8f:      /* EXC_TRAP_FIQ */
        return EVENT_TRAPPED_FIQ;
    case 0x90:      /* RC_LD_SPEC */
        return detail(DETAIL_ACQUIRE);
    case 0x91:      /* RC_ST_SPEC */
        return detail(DETAIL_RELEASE);
    case 0x8174:    /* CAS_SPEC */
        return detail(DETAIL_CAS);
    case 0x8175:    /* LSE_LD_SPEC */
        return detail(DETAIL_ATOMIC_LOAD);
    case 0x8176:    /* LSE_ST_SPEC */
        return detail(DETAIL_ATOMIC_STORE);
    case 0x8177:    /* LSE_LDST_SPEC */
        return detail(DETAIL_ATOMIC);
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

/*
 * The events that come with a feature. D14.6 requires some stall and cache
 * events, so without the memory model they exist and never occur.
 */
static ProfileEvent event_of_feature(const ARMCPU *cpu, unsigned number)
{
    bool sme = cpu_isar_feature(aa64_sme, cpu);

    switch (number) {
    case 0x14:      /* L1I_CACHE */
        return event_if(id_pmu(cpu) >= ID_PMU_V3P9, EVENT_NEVER);
    case 0x23:      /* STALL_FRONTEND */
    case 0x24:      /* STALL_BACKEND */
        return event_if(cpu_isar_feature(aa64_pmuv3p1, cpu), EVENT_NEVER);
    case 0x39:      /* L1D_CACHE_LMISS_RD */
    case 0x3c:      /* STALL */
    case 0x40:      /* L1D_CACHE_RD */
    case 0x4006:    /* L1I_CACHE_LMISS */
        return event_if(cpu_isar_feature(aa64_pmuv3p4, cpu), EVENT_NEVER);
    case 0x8002:    /* SVE_INST_RETIRED */
    case 0x8006:    /* SVE_INST_SPEC */
        return event_if(sme || cpu_isar_feature(aa64_sve, cpu), EVENT_SVE);
    case 0x8358:    /* SME_RETIRED */
    case 0x835c:    /* SME_SPEC */
        return event_if(sme, EVENT_SME_DATA);
    case 0x835a:    /* SME_INST_RETIRED */
    case 0x835e:    /* SME_INST_SPEC */
        return event_if(sme, EVENT_SME);
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

/*
 * No wrong path runs, and an instruction is one operation. So the _SPEC and OP_
 * events are counted from retired instructions.
 */
ProfileEvent pmu_event(const ARMCPU *cpu, unsigned number)
{
    ProfileEvent event;

    switch (number) {
    case SW_INCR:   /* counters.c counts these two events itself */
    case CHAIN:
        return EVENT_NEVER;
    case 0x06:      /* LD_RETIRED */
    case 0x66:      /* MEM_ACCESS_RD */
        return EVENT_LOAD;
    case 0x07:      /* ST_RETIRED */
    case 0x67:      /* MEM_ACCESS_WR */
        return EVENT_STORE;
    case INST_RETIRED:
    case 0x1b:      /* INST_SPEC */
    case 0x3a:      /* OP_RETIRED */
    case 0x3b:      /* OP_SPEC */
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
    case 0x78:      /* BR_IMMED_SPEC */
        return EVENT_BRANCH_DIRECT;
    case 0x0e:      /* BR_RETURN_RETIRED */
        return EVENT_BRANCH_RETURN;
    case 0x10:      /* BR_MIS_PRED */
    case 0x22:      /* BR_MIS_PRED_RETIRED */
        return EVENT_BRANCH_MISS;
    case 0x12:      /* BR_PRED */
    case 0x21:      /* BR_RETIRED */
    case 0x76:      /* PC_WRITE_SPEC, which counts untaken branches too */
        return EVENT_BRANCH;
    case 0x13:      /* MEM_ACCESS */
        return EVENT_ACCESS;
    default:
        event = event_by_kind(number);
        if (event == EVENT_NOT_IMPLEMENTED) {
            event = profile_find_unit_event(cpu, number);
        }
        return event == EVENT_NOT_IMPLEMENTED ? event_of_feature(cpu, number) :
                                                event;
    }
}

static uint32_t detail_tb_flags(InsnDetail which)
{
    switch (which) {
    case DETAIL_INDIRECT_BRANCH:
    case DETAIL_RETURN:
        return PROFILE_TB_DETAIL_EVENTS | PROFILE_TB_BRANCH_EVENTS;
    case DETAIL_LOAD:
    case DETAIL_STORE:
    case DETAIL_LOAD_OR_STORE:
        return PROFILE_TB_DETAIL_EVENTS | PROFILE_TB_CLASS_EVENTS;
    default:
        return PROFILE_TB_DETAIL_EVENTS;
    }
}

uint32_t pmu_event_tb_flags(ProfileEvent event)
{
    switch (event) {
    case EVENT_BRANCH_MISS:
    case EVENT_BRANCH:
    case EVENT_BRANCH_TAKEN:
    case EVENT_BRANCH_DIRECT:
    case EVENT_BRANCH_RETURN:
    case EVENT_BRANCH_RECORDED:
        return PROFILE_TB_BRANCH_EVENTS;
    case EVENT_LOAD:
    case EVENT_STORE:
    case EVENT_ACCESS:
    case EVENT_SVE:
    case EVENT_SME:
    case EVENT_SME_DATA:
        return PROFILE_TB_CLASS_EVENTS;
    case EVENT_DETAIL ... EVENT_LAST_DETAIL:
        return detail_tb_flags(event - EVENT_DETAIL);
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
                    model_find_event(NULL, number) == EVENT_NOT_IMPLEMENTED ?
                    "pmu.md lists those that are" :
                    "It needs -cpu max,memory-model=on",
                    nth == MAX_WARNINGS ? ". No more will be named" : "");
    }
}
