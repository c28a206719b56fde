/*
 * SPE's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "cpregs.h"
#include "internals.h"
#include "spe.h"
#include "../trace.h"

/*
 * All four filters, architectural instructions, intervals from 256, records
 * of 64 bytes, 12-bit counters and the previous branch target
 */
#define PMSIDR_VALUE 0x0102604f
#define PMBIDR_P (1U << 4)
#define PMBIDR_F (1U << 5)

/* The events that FEAT_SPEv1p2 with SVE lets software filter on */
#define FILTERABLE_EVENTS 0x608ea

#define SPE_OFFSET(field) offsetof(CPUARMState, profile.spe.field)

static CPAccessResult el3_access(CPUARMState *env)
{
    bool allowed = !arm_feature(env, ARM_FEATURE_EL3) ||
        arm_current_el(env) == 3 ||
        ((FIELD_EX64(env->cp15.mdcr_el3, SPE_MDCR_EL3, NSPB) & 1) &&
         spe_state_owns_buffer(env));

    return allowed ? CP_ACCESS_OK : CP_ACCESS_TRAP_EL3;
}

static CPAccessResult sampling_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                      bool isread)
{
    if (arm_current_el(env) == 1 &&
        FIELD_EX64(arm_mdcr_el2_eff(env), SPE_MDCR_EL2, TPMS)) {
        return CP_ACCESS_TRAP_EL2;
    }
    return el3_access(env);
}

static CPAccessResult pmsnevfr_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                      bool isread)
{
    CPAccessResult result = sampling_access(env, ri, isread);

    if (result == CP_ACCESS_OK && arm_feature(env, ARM_FEATURE_EL3) &&
        arm_current_el(env) < 3 &&
        !FIELD_EX64(env->cp15.mdcr_el3, SPE_MDCR_EL3, ENPMSN)) {
        return CP_ACCESS_TRAP_EL3;
    }
    return result;
}

static CPAccessResult buffer_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                    bool isread)
{
    if (arm_current_el(env) == 1 && arm_is_el2_enabled(env) &&
        !(FIELD_EX64(env->cp15.mdcr_el2, SPE_MDCR_EL2, E2PB) & 1)) {
        return CP_ACCESS_TRAP_EL2;
    }
    return el3_access(env);
}

/* From EL1 only FEAT_NV gets here, and its trap to EL2 comes first. */
static CPAccessResult pmscr_el2_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                       bool isread)
{
    return arm_current_el(env) == 1 ? CP_ACCESS_OK : el3_access(env);
}

static uint64_t defined_bits(const ARMCPRegInfo *ri)
{
    switch (ri->fieldoffset) {
    case SPE_OFFSET(pmscr_el1):
    case SPE_OFFSET(pmscr_el2):
        return 0xfb;
    case SPE_OFFSET(pmsicr):
        return UINT32_MAX;
    case SPE_OFFSET(pmsirr):
        return R_PMSIRR_INTERVAL_MASK | R_PMSIRR_RND_MASK;
    case SPE_OFFSET(pmsfcr):
        return 0x7000f;
    case SPE_OFFSET(pmsevfr):
    case SPE_OFFSET(pmsnevfr):
        return FILTERABLE_EVENTS;
    case SPE_OFFSET(pmslatfr):
        return 0xfff;
    case SPE_OFFSET(pmblimitr):
        return R_PMBLIMITR_LIMIT_MASK | R_PMBLIMITR_PMFZ_MASK |
               R_PMBLIMITR_FM_MASK | R_PMBLIMITR_E_MASK;
    case SPE_OFFSET(pmbsr):
        return 0xfc0fffff;
    default:
        return UINT64_MAX;
    }
}

static void spe_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                          uint64_t value)
{
    raw_write(env, ri, value & defined_bits(ri));
}

static uint64_t spe_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return ri->fieldoffset == SPE_OFFSET(pmsicr) ? spe_interval_left(env) :
                                                   raw_read(env, ri);
}

static void spe_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    trace_spe_write(env_cpu(env)->cpu_index, ri->name, value);
    spe_account(env);
    spe_raw_write(env, ri, value);
    if (ri->fieldoffset == SPE_OFFSET(pmbsr)) {
        spe_update_irq(env);
    }
    profile_update(env);
}

static uint64_t pmbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    int el = arm_current_el(env);
    bool programmable = el == 3 ||
                        (spe_state_owns_buffer(env) &&
                         spe_owning_el(env) <= el);

    /* The writes use the MMU's own walk, which manages the page flags. */
    return PMBIDR_F | (programmable ? 0 : PMBIDR_P);
}

#define SPE_ENCODING(NAME, OP1, CRM, OP2)                                   \
    .name = (NAME), .state = ARM_CP_STATE_AA64,                             \
    .opc0 = 3, .opc1 = (OP1), .crn = 9, .crm = (CRM), .opc2 = (OP2)

#define SPE_STORAGE(FIELD)                                                  \
    .type = ARM_CP_IO, .fieldoffset = SPE_OFFSET(FIELD),                    \
    .readfn = spe_raw_read, .raw_readfn = spe_raw_read,                     \
    .writefn = spe_write, .raw_writefn = spe_raw_write

#define SPE_REGISTER(NAME, CRM, OP2, FIELD, ACCESS, FGT, VNCR)              \
    SPE_ENCODING(NAME, 0, CRM, OP2), SPE_STORAGE(FIELD), .access = PL1_RW,  \
    .accessfn = (ACCESS), .fgt = (FGT), .nv2_redirect_offset = (VNCR)

static const ARMCPRegInfo spe_reginfo[] = {
    { SPE_REGISTER("PMSCR_EL1", 9, 0, pmscr_el1, sampling_access,
                   FGT_PMSCR_EL1, 0x828 | NV2_REDIR_NV1),
      .vhe_redir_to_el2 = ENCODE_AA64_CP_REG(3, 4, 9, 9, 0),
      .vhe_redir_to_el01 = ENCODE_AA64_CP_REG(3, 5, 9, 9, 0) },
    { SPE_ENCODING("PMSCR_EL2", 4, 9, 0), SPE_STORAGE(pmscr_el2),
      .access = PL2_RW, .accessfn = pmscr_el2_access },
    { SPE_REGISTER("PMSNEVFR_EL1", 9, 1, pmsnevfr, pmsnevfr_access,
                   FGT_NPMSNEVFR_EL1, 0x850) },
    { SPE_REGISTER("PMSICR_EL1", 9, 2, pmsicr, sampling_access,
                   FGT_PMSICR_EL1, 0x838) },
    { SPE_REGISTER("PMSIRR_EL1", 9, 3, pmsirr, sampling_access,
                   FGT_PMSIRR_EL1, 0x840) },
    { SPE_REGISTER("PMSFCR_EL1", 9, 4, pmsfcr, sampling_access,
                   FGT_PMSFCR_EL1, 0) },
    { SPE_REGISTER("PMSEVFR_EL1", 9, 5, pmsevfr, sampling_access,
                   FGT_PMSEVFR_EL1, 0x830) },
    { SPE_REGISTER("PMSLATFR_EL1", 9, 6, pmslatfr, sampling_access,
                   FGT_PMSLATFR_EL1, 0x848) },
    { SPE_ENCODING("PMSIDR_EL1", 0, 9, 7), .type = ARM_CP_CONST,
      .access = PL1_R, .accessfn = sampling_access, .fgt = FGT_PMSIDR_EL1,
      .resetvalue = PMSIDR_VALUE },
    { SPE_REGISTER("PMBLIMITR_EL1", 10, 0, pmblimitr, buffer_access,
                   FGT_PMBLIMITR_EL1, 0x800) },
    { SPE_REGISTER("PMBPTR_EL1", 10, 1, pmbptr, buffer_access,
                   FGT_PMBPTR_EL1, 0x810) },
    { SPE_REGISTER("PMBSR_EL1", 10, 3, pmbsr, buffer_access,
                   FGT_PMBSR_EL1, 0x820) },
    { SPE_ENCODING("PMBIDR_EL1", 0, 10, 7), .type = ARM_CP_NO_RAW,
      .access = PL1_R, .fgt = FGT_PMBIDR_EL1, .readfn = pmbidr_read },
};

void spe_define_cpregs(ARMCPU *cpu)
{
    define_arm_cp_regs(cpu, spe_reginfo);
}

/* Hand the buffer to Non-secure software at @target_el. */
void spe_firmware_reset(CPUARMState *env, int target_el)
{
    if (arm_feature(env, ARM_FEATURE_EL3)) {
        env->cp15.mdcr_el3 |= R_SPE_MDCR_EL3_NSPB_MASK |
                              R_SPE_MDCR_EL3_ENPMSN_MASK;
    }
    if (arm_feature(env, ARM_FEATURE_EL2) && target_el < 2) {
        env->cp15.mdcr_el2 |= R_SPE_MDCR_EL2_E2PB_MASK;
        env->profile.spe.pmscr_el2 =
            FIELD_DP64(R_PMSCR_PA_MASK, PMSCR, PCT, PCT_PHYSICAL);
        env->cp15.fgt_read[FGTREG_HDFGRTR] |= R_HDFGRTR_EL2_NPMSNEVFR_EL1_MASK;
        env->cp15.fgt_write[FGTREG_HDFGWTR] |= R_HDFGWTR_EL2_NPMSNEVFR_EL1_MASK;
    }
}
