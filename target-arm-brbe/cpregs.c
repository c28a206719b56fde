/*
 * BRBE's system registers and instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "cpu.h"
#include "cpregs.h"
#include "internals.h"
#include "record.h"
#include "check.h"
#include "trace.h"

#define BRBIDR0_CC_20_BITS 0x5000

static CPAccessResult brbe_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                  bool isread)
{
    unsigned sbrbe = brbe_sbrbe(env->cp15.mdcr_el3);

    if (!arm_feature(env, ARM_FEATURE_EL3) || arm_current_el(env) == 3 ||
        sbrbe == 3 || (sbrbe == 1 && (env->cp15.scr_el3 & SCR_NS))) {
        return CP_ACCESS_OK;
    }
    if (sbrbe == 0) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.SBRBE is 0. If the "
                         "guest hangs, build TF-A with ENABLE_BRBE_FOR_NS=2, "
                         "or make your firmware set SBRBE to 1", ri->name);
    }
    return CP_ACCESS_TRAP_EL3;
}

/* From EL1 only FEAT_NV gets here, and its trap to EL2 comes first. */
static CPAccessResult brbcr_el2_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                       bool isread)
{
    return arm_current_el(env) == 1 ? CP_ACCESS_OK :
                                      brbe_access(env, ri, isread);
}

static uint64_t defined_bits(const ARMCPRegInfo *ri)
{
    switch (ri->fieldoffset) {
    case offsetof(CPUARMState, profile.brbe.brbcr_el1):
    case offsetof(CPUARMState, profile.brbe.brbcr_el2):
        return BRBCR_DEFINED;
    case offsetof(CPUARMState, profile.brbe.brbfcr):
        return BRBFCR_DEFINED;
    case offsetof(CPUARMState, profile.brbe.inject_inf):
        return BRBINF_DEFINED;
    default:
        return UINT64_MAX;
    }
}

static uint64_t traced_read(CPUARMState *env, const ARMCPRegInfo *ri,
                            uint64_t value)
{
    trace_brbe_read(env_cpu(env)->cpu_index, ri->name, value);
    return value;
}

static uint64_t brbe_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    brbe_poll_freeze(env);
    return traced_read(env, ri, raw_read(env, ri));
}

/* Migration reads back what it wrote, so it refuses RES0 bits. */
static void brbe_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                           uint64_t value)
{
    raw_write(env, ri, value & defined_bits(ri));
}

static void brbe_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    BRBEState *brbe = &env->profile.brbe;
    BRBEWrite write = { .reg = ri, .value = value };

    trace_brbe_write(env_cpu(env)->cpu_index, ri->name, value);
    brbe_poll_freeze(env);
    write.old_value = raw_read(env, ri);
    write.was_recording = brbe->tb_flags;
    brbe_raw_write(env, ri, value);
    if (!(brbe->brbfcr & BRBFCR_PAUSED)) {
        brbe->frozen_by = 0;
    }
    if (brbe_checking(env)) {
        brbe_check_write(env, &write);
    }
    brbe_plan(env);
    profile_publish(env);
}

static uint64_t brbidr_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return BRBIDR0_CC_20_BITS | profile_prop(env, PROP_BRBE_RECORDS);
}

static uint64_t brbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return traced_read(env, ri, brbidr_raw_read(env, ri));
}

static unsigned record_index(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return brbfcr_bank(env->profile.brbe.brbfcr) * BRBE_BANK_RECORDS +
           (ri->opc2 & 4) * 4 + ri->crm;
}

static uint64_t record_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    BRBERecord record = brbe_record(env, record_index(env, ri));
    uint64_t parts[] = { record.inf, record.source, record.target };

    return parts[ri->opc2 & 3];
}

static uint64_t record_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    if (brbe_checking(env)) {
        brbe_check_record_read(env, record_index(env, ri));
    }
    return traced_read(env, ri, record_raw_read(env, ri));
}

static void brb_iall(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t unused)
{
    env->profile.check.unknown &= ~BRBE_CHECK_UNKNOWN_RECORDS;
    brbe_invalidate(env);
}

static void brb_inj(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t unused)
{
    if (brbe_checking(env)) {
        brbe_check_inject(env);
    }
    brbe_inject(env);
}

/* These can freeze the buffer, which reads the clock: hence ARM_CP_IO. */
#define BRBE_REGISTER(NAME, OP1, CRM, OP2, FIELD)                           \
    .name = (NAME), .state = ARM_CP_STATE_AA64, .type = ARM_CP_IO,          \
    .opc0 = 2, .opc1 = (OP1), .crn = 9, .crm = (CRM), .opc2 = (OP2),        \
    .fieldoffset = offsetof(CPUARMState, profile.brbe.FIELD),               \
    .readfn = brbe_read, .raw_readfn = raw_read,                            \
    .writefn = brbe_write, .raw_writefn = brbe_raw_write

#define AT_EL1(FGT) .access = PL1_RW, .accessfn = brbe_access, .fgt = (FGT)

#define BRB_INSTRUCTION(NAME, OP2, FGT, FUNCTION)                           \
    .name = (NAME), .state = ARM_CP_STATE_AA64, .type = ARM_CP_NO_RAW,      \
    .opc0 = 1, .opc1 = 1, .crn = 7, .crm = 2, .opc2 = (OP2),                \
    .access = PL1_W, .accessfn = brbe_access, .fgt = (FGT),                    \
    .writefn = (FUNCTION)

static const ARMCPRegInfo brbe_reginfo[] = {
    { BRBE_REGISTER("BRBCR_EL1", 1, 0, 0, brbcr_el1), AT_EL1(FGT_NBRBCTL),
      .nv2_redirect_offset = 0x8e0 | NV2_REDIR_NV1,
      .vhe_redir_to_el2 = ENCODE_AA64_CP_REG(2, 4, 9, 0, 0),
      .vhe_redir_to_el01 = ENCODE_AA64_CP_REG(2, 5, 9, 0, 0) },
    { BRBE_REGISTER("BRBCR_EL2", 4, 0, 0, brbcr_el2),
      .access = PL2_RW, .accessfn = brbcr_el2_access },
    { BRBE_REGISTER("BRBFCR_EL1", 1, 0, 1, brbfcr), AT_EL1(FGT_NBRBCTL) },
    { BRBE_REGISTER("BRBTS_EL1", 1, 0, 2, brbts), AT_EL1(FGT_NBRBDATA) },
    { BRBE_REGISTER("BRBINFINJ_EL1", 1, 1, 0, inject_inf),
      AT_EL1(FGT_NBRBDATA) },
    { BRBE_REGISTER("BRBSRCINJ_EL1", 1, 1, 1, inject_source),
      AT_EL1(FGT_NBRBDATA) },
    { BRBE_REGISTER("BRBTGTINJ_EL1", 1, 1, 2, inject_target),
      AT_EL1(FGT_NBRBDATA) },
    { .name = "BRBIDR0_EL1", .state = ARM_CP_STATE_AA64, .type = ARM_CP_ALIAS,
      .opc0 = 2, .opc1 = 1, .crn = 9, .crm = 2, .opc2 = 0,
      .access = PL1_R, .accessfn = brbe_access, .fgt = FGT_NBRBIDR,
      .readfn = brbidr_read, .raw_readfn = brbidr_raw_read,
      .raw_writefn = arm_cp_write_ignore },
    { BRB_INSTRUCTION("BRB_IALL", 4, FGT_NBRBIALL, brb_iall) },
    { BRB_INSTRUCTION("BRB_INJ", 5, FGT_NBRBINJ, brb_inj) },
};

void brbe_define_cpregs(ARMCPU *cpu)
{
    static const char *const parts[] = { "INF", "SRC", "TGT" };

    define_arm_cp_regs(cpu, brbe_reginfo);

    /* As aliases, gdb lists these but migration leaves them to the ring. */
    for (unsigned n = 0; n < BRBE_BANK_RECORDS; n++) {
        for (unsigned part = 0; part < ARRAY_SIZE(parts); part++) {
            g_autofree char *name = g_strdup_printf("BRB%s%u_EL1",
                                                    parts[part], n);
            ARMCPRegInfo reg = {
                .name = name, .state = ARM_CP_STATE_AA64, .type = ARM_CP_ALIAS,
                .opc0 = 2, .opc1 = 1, .crn = 8, .crm = n % 16,
                .opc2 = n / 16 * 4 + part,
                .access = PL1_R, .accessfn = brbe_access, .fgt = FGT_NBRBDATA,
                .readfn = record_read, .raw_readfn = record_raw_read,
                .raw_writefn = arm_cp_write_ignore,
            };

            define_one_arm_cp_reg(cpu, &reg);
        }
    }
}
