/*
 * The registers that describe the trace unit and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "identity.h"
#include "state.h"
#include "traps.h"
#include "../core/access.h"

/*
 * Branch broadcasting, cycle counts, four events and 64-bit timestamps. COMMOPT
 * is 1, since nothing is speculative.
 */
#define TRCIDR0_VALUE 0x28000ca1
/* "See TRCDEVARCH". The designer is the implementer in MIDR_EL1. */
#define TRCIDR1_VALUE 0xfff0
/* 64-bit addresses and 32-bit context identifiers */
#define TRCIDR2_VALUE (0x88 | (ETE_CYCLE_COUNT_BITS - 12) << 25)
#define TRCIDR2_VMID (4 << 10 | 2 << 29)
/* TRCERR, and any threshold for cycle counts from 1 up */
#define TRCIDR3_VALUE 0x01000001
#define TRCIDR4_VALUE \
    (ETE_ADDRESS_RANGES | (ETE_SELECTORS / 2 - 1) << 16 | 1 << 24)
#define TRCIDR4_VMID (1 << 28)
/* No selector of external inputs, and no trace ID without a trace bus */
#define TRCIDR5_VALUE (0x1ff | ETE_SEQUENCER_STATES << 25 | ETE_COUNTERS << 28)
#define TRCDEVARCH_VALUE 0x47705a13
#define TRCDEVARCH_V1P2 (2 << 16)
#define TRCAUTHSTATUS_NON_SECURE (3 << 2)
#define TRCAUTHSTATUS_SECURE (3 << 6)
#define TRCAUTHSTATUS_REALM_AND_ROOT (3 << 14 | 3 << 26)
/* The trace unit follows the CPU's OS Lock. */
#define TRCOSLSR_VALUE (1 << 4)
#define TRCOSLSR_OSLK (1 << 1)
#define TRCSTATR_IDLE_AND_STABLE 3

#define TRBIDR_P (1 << 4)
/* The MMU's walk manages the page flags, and external aborts are ignored. */
#define TRBIDR_VALUE (1 << 5 | 1 << 8)

unsigned ete_levels(CPUARMState *env)
{
    ARMCPU *cpu = env_archcpu(env);
    unsigned lower = arm_feature(env, ARM_FEATURE_EL2) ? 7 : 3;
    unsigned levels = lower << 4;

    if (arm_feature(env, ARM_FEATURE_EL3)) {
        levels |= BIT(3) | (cpu_isar_feature(aa64_sel2, cpu) ? lower : 3);
    }
    return levels | (cpu_isar_feature(aa64_rme, cpu) ? lower << 8 : 0);
}

/* Whatever was traced has left the unit once a write has disabled it. */
static uint64_t trcstatr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    bool is_enabled = profile_read(env, ri, &ete_state(env)->live->trcprgctlr);

    return is_enabled && !ete_os_is_locked(env) ? 0 : TRCSTATR_IDLE_AND_STABLE;
}

static uint64_t trcoslsr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return TRCOSLSR_VALUE | (ete_os_is_locked(env) ? TRCOSLSR_OSLK : 0);
}

static uint64_t trbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    /* A driver that finds P set goes away without a trap. */
    trbe_warn_if_withheld(env);
    return TRBIDR_VALUE |
           (buffer_is_programmable(env, ete_state(env)->buffer.kind) ?
            0 : TRBIDR_P);
}

#define IN_TRACE_UNIT(NAME, CRN, CRM, OP2, FGT)                             \
    .name = (NAME), .state = ARM_CP_STATE_AA64, .opc0 = 2, .opc1 = 1,       \
    .crn = (CRN), .crm = (CRM), .opc2 = (OP2), .accessfn = ete_access,      \
    .fgt = (FGT)
#define CONSTANT(value) \
    .access = PL1_R, .type = ARM_CP_CONST, .resetvalue = (value)
#define TRCIDR(number, CRM, OP2, value) \
    { IN_TRACE_UNIT("TRCIDR" #number, 0, CRM, OP2, FGT_TRCID), CONSTANT(value) }
#define WITHOUT_FIELDS .access = PL1_RW, .type = ARM_CP_CONST

void ete_define_id_registers(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;
    unsigned levels = ete_levels(env);
    bool has_el2 = arm_feature(env, ARM_FEATURE_EL2);
    bool has_el3 = arm_feature(env, ARM_FEATURE_EL3);
    bool has_rme = cpu_isar_feature(aa64_rme, cpu);
    const ARMCPRegInfo registers[] = {
        TRCIDR(0, 8, 7, TRCIDR0_VALUE),
        TRCIDR(1, 9, 7, TRCIDR1_VALUE | (cpu->midr & 0xff000000)),
        TRCIDR(2, 10, 7, TRCIDR2_VALUE | (has_el2 ? TRCIDR2_VMID : 0)),
        TRCIDR(3, 11, 7, TRCIDR3_VALUE | (levels & 0x7f) << 16),
        TRCIDR(4, 12, 7, TRCIDR4_VALUE | (has_el2 ? TRCIDR4_VMID : 0)),
        TRCIDR(5, 13, 7, TRCIDR5_VALUE),
        TRCIDR(6, 14, 7, levels >> 8),
        TRCIDR(7, 15, 7, 0),
        TRCIDR(8, 0, 6, 0),
        TRCIDR(9, 1, 6, 0),
        TRCIDR(10, 2, 6, 0),
        TRCIDR(11, 3, 6, 0),
        TRCIDR(12, 4, 6, 0),
        TRCIDR(13, 5, 6, 0),
        { IN_TRACE_UNIT("TRCDEVID", 7, 2, 7, FGT_TRCID), CONSTANT(0) },
        { IN_TRACE_UNIT("TRCDEVARCH", 7, 15, 6, FGT_TRCID),
          CONSTANT(TRCDEVARCH_VALUE | (has_rme ? TRCDEVARCH_V1P2 : 0)) },
        { IN_TRACE_UNIT("TRCAUTHSTATUS", 7, 14, 6, FGT_TRCAUTHSTATUS),
          CONSTANT(TRCAUTHSTATUS_NON_SECURE |
                   (has_el3 ? TRCAUTHSTATUS_SECURE : 0) |
                   (has_rme ? TRCAUTHSTATUS_REALM_AND_ROOT : 0)) },
        { IN_TRACE_UNIT("TRCSTATR", 0, 3, 0, FGT_TRCSTATR), .access = PL1_R,
          .type = ARM_CP_NO_RAW | ARM_CP_IO, .readfn = trcstatr_read },
        { IN_TRACE_UNIT("TRCOSLSR", 1, 1, 4, FGT_TRCOSLSR), .access = PL1_R,
          .type = ARM_CP_NO_RAW, .readfn = trcoslsr_read },
        { IN_TRACE_UNIT("TRCTRACEIDR", 0, 0, 1, FGT_TRC), WITHOUT_FIELDS },
        { IN_TRACE_UNIT("TRCAUXCTLR", 0, 6, 0, FGT_TRCAUXCTLR),
          WITHOUT_FIELDS },
        { IN_TRACE_UNIT("TRCIMSPEC0", 0, 0, 7, FGT_TRCIMSPECN),
          WITHOUT_FIELDS },
        { .name = "TRBIDR_EL1", .state = ARM_CP_STATE_AA64,
          .opc0 = 3, .opc1 = 0, .crn = 9, .crm = 11, .opc2 = 7,
          .type = ARM_CP_NO_RAW, .access = PL1_R, .fgt = FGT_TRBIDR_EL1,
          .readfn = trbidr_read },
    };

    define_arm_cp_regs(cpu, registers);
}
