/*
 * BRBE's system registers (D24.8), and the instructions BRB IALL and BRB INJ
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "check.h"
#include "cpregs.h"
#include "record.h"
#include "unknown.h"
#include "../core/registers.h"
#include "../core/update.h"
#include "../hooks.h"
#include "../trace.h"

#define BRBIDR0_CC_20_BITS 0x5000

/*
 * The trap by MDCR_EL3.SBRBE. QEMU applies the fine-grained traps from .fgt.
 * Firmware that does not expect this trap tends to hang, hence the warning.
 */
static CPAccessResult brbe_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                  bool isread)
{
    unsigned sbrbe = brbe_sbrbe(profile_mdcr_el3(env));

    if (!arm_feature(env, ARM_FEATURE_EL3) || arm_current_el(env) == 3 ||
        register_access_is_nested(env, ri) ||
        sbrbe == 3 || (sbrbe == 1 && (env->cp15.scr_el3 & SCR_NS))) {
        return CP_ACCESS_OK;
    }
    if (sbrbe == 0 || (env->cp15.scr_el3 & SCR_NS)) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.SBRBE is %u. If "
                         "the guest hangs, build TF-A with "
                         "ENABLE_BRBE_FOR_NS=2, or make your firmware set "
                         "SBRBE to 1", ri->name, sbrbe);
    }
    return CP_ACCESS_TRAP_EL3;
}

static uint64_t traced_read(CPUARMState *env, const ARMCPRegInfo *ri,
                            uint64_t value)
{
    trace_brbe_read(env_cpu(env)->cpu_index, ri->name, value);
    return value;
}

static bool is_for_injection(const ARMCPRegInfo *ri)
{
    return ri->crm == 1;
}

/* The struct that @ri's offset refers to */
static void *registers_of(CPUARMState *env, const ARMCPRegInfo *ri)
{
    BRBEState *brbe = brbe_state(env);

    return is_for_injection(ri) ? (void *)&brbe->inject : brbe->live;
}

static uint64_t brbe_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return *register_storage(registers_of(env, ri), ri);
}

static uint64_t brbe_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const uint64_t *word = register_storage(registers_of(env, ri), ri);
    uint64_t value;

    /* QEMU's own PMU may have overflowed since the last plan, and so freeze. */
    profile_poll_stock_pmu(env);
    value = is_for_injection(ri) ? *word : profile_read(env, ri, word);
    if (profile_checking(env)) {
        brbe_check_read(env, word, value);
    }
    return traced_read(env, ri, value);
}

static void brbe_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                           uint64_t value)
{
    register_store(registers_of(env, ri), ri, value);
}

/* The field that a finding should name, or NULL for the whole register */
static const char *name_brbfcr_write(uint64_t changed)
{
    if (changed & BRBFCR_BANK) {
        return "BRBFCR_EL1.BANK";
    }
    return changed & BRBFCR_PAUSED ? "BRBFCR_EL1.PAUSED" : NULL;
}

/* Pass a write to the core, which decides when it takes effect. */
static void write_control(CPUARMState *env, ProfileWrite *write)
{
    uint64_t old_value = profile_as_written(env, write->word);
    bool was_recording = profile_checking(env) && brbe_records_as_written(env);

    if (write->word == &brbe_state(env)->live->brbfcr) {
        write->name = name_brbfcr_write(old_value ^ write->set);
    }
    profile_write(env, write);
    if (profile_checking(env)) {
        brbe_check_write(env, write, old_value, was_recording);
    }
}

static void brbe_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    ProfileWrite write = register_write(registers_of(env, ri), ri, value);

    trace_brbe_write(env_cpu(env)->cpu_index, ri->name, value);
    if (profile_checking(env)) {
        brbe_check_res0(env, ri->name, value & ~write.set);
    }
    profile_before_write(env);
    if (is_for_injection(ri)) {
        *write.word = write.set;
        brbe_check_injection_write(env, ri);
    } else {
        write_control(env, &write);
    }
    profile_after_write(env);
}

static uint64_t brbidr_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return BRBIDR0_CC_20_BITS | brbe_state(env)->capacity;
}

static uint64_t brbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return traced_read(env, ri, brbidr_raw_read(env, ri));
}

/* The record that @ri reads in the current bank: opc2[2]:CRm is its number. */
static unsigned record_index(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return brbfcr_bank(brbe_state(env)->live->brbfcr) * BRBE_BANK_RECORDS +
           (ri->opc2 & 4) * 4 + ri->crm;
}

/* opc2[1:0] selects BRBINF, BRBSRC or BRBTGT. */
static uint64_t record_part(const ARMCPRegInfo *ri, BRBERecord record)
{
    uint64_t parts[] = { record.inf, record.source, record.target };

    return parts[ri->opc2 & 3];
}

static uint64_t record_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return record_part(ri, brbe_record(brbe_state(env), record_index(env, ri)));
}

/*
 * With profile-sync, a read sees the records as they were last made visible,
 * since a new record needs synchronisation (D19.4, R_PGDLX).
 */
static uint64_t record_late_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    BRBEState *brbe = brbe_state(env);
    unsigned index;

    profile_before_late_read(env);
    index = record_index(env, ri);
    return index < brbe->capacity ? record_part(ri, brbe->late.visible[index]) :
                                    0;
}

static uint64_t record_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    if (profile_checking(env)) {
        brbe_check_record_read(env, record_index(env, ri));
    }
    return traced_read(env, ri, profile_is_late(env) ?
                       record_late_read(env, ri) : record_raw_read(env, ri));
}

/*
 * Put @instruction on the list of unsynchronised writes, for missing-isb. If
 * the list is full, making room lets its writes take effect. So this function
 * must account and plan, as a write does.
 */
static void note_change_to_records(CPUARMState *env, const char *instruction)
{
    if (profile_core(env)->sync) {
        profile_before_write(env);
        profile_note_effect(env, instruction, &brbe_state(env)->live->records,
                            0);
        profile_after_write(env);
    }
}

static void brb_iall(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t unused)
{
    if (profile_checking(env)) {
        brbe_check_invalidate(env);
    }
    brbe_invalidate(env);
    note_change_to_records(env, "BRB IALL");
}

static void brb_inj(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t unused)
{
    if (profile_checking(env)) {
        brbe_check_inject(env);
    }
    brbe_inject(env);
    note_change_to_records(env, "BRB INJ");
}

#define STORED_IN(field) .offset = offsetof(BRBERegisters, field)
#define INJECTS(field) .offset = offsetof(BRBEInjection, field)
/* What BRBCR_EL1 and BRBCR_EL2 have in common */
#define CONTROL                                                             \
    .defined = BRBCR_DEFINED, .concerns = ACTIVE_RECORDING,                 \
    .switches = BRBCR_E0BRE | BRBCR_EXBRE

/* define_stored() adds the accessors, op0 = 2 and CRn = 9 to each row. */
static const ProfileRegister stored_registers[] = {
    { { .name = "BRBCR_EL1", .opc1 = 1, .crm = 0, .opc2 = 0,
        .fgt = FGT_NBRBCTL, .nv2_redirect_offset = 0x8e0 | NV2_REDIR_NV1,
        .vhe_redir_to_el2 = ENCODE_AA64_CP_REG(2, 4, 9, 0, 0),
        .vhe_redir_to_el01 = ENCODE_AA64_CP_REG(2, 5, 9, 0, 0) },
      STORED_IN(brbcr_el1), CONTROL },
    { { .name = "BRBCR_EL2", .opc1 = 4, .crm = 0, .opc2 = 0 },
      STORED_IN(brbcr_el2), CONTROL },
    { { .name = "BRBFCR_EL1", .opc1 = 1, .crm = 0, .opc2 = 1,
        .fgt = FGT_NBRBCTL },
      STORED_IN(brbfcr), .defined = BRBFCR_DEFINED,
      .concerns = ACTIVE_RECORDING, .switches = BRBFCR_PAUSED | BRBFCR_BANK },
    { { .name = "BRBTS_EL1", .opc1 = 1, .crm = 0, .opc2 = 2,
        .fgt = FGT_NBRBDATA },
      STORED_IN(brbts), .defined = UINT64_MAX },
    { { .name = "BRBINFINJ_EL1", .opc1 = 1, .crm = 1, .opc2 = 0,
        .fgt = FGT_NBRBDATA },
      INJECTS(inf), .defined = BRBINF_DEFINED },
    { { .name = "BRBSRCINJ_EL1", .opc1 = 1, .crm = 1, .opc2 = 1,
        .fgt = FGT_NBRBDATA },
      INJECTS(source), .defined = UINT64_MAX },
    { { .name = "BRBTGTINJ_EL1", .opc1 = 1, .crm = 1, .opc2 = 2,
        .fgt = FGT_NBRBDATA },
      INJECTS(target), .defined = UINT64_MAX },
};

static const ARMCPRegInfo other_registers[] = {
    { .name = "BRBIDR0_EL1", .state = ARM_CP_STATE_AA64, .type = ARM_CP_ALIAS,
      .opc0 = 2, .opc1 = 1, .crn = 9, .crm = 2, .opc2 = 0,
      .access = PL1_R, .accessfn = brbe_access, .fgt = FGT_NBRBIDR,
      .readfn = brbidr_read, .raw_readfn = brbidr_raw_read,
      .raw_writefn = arm_cp_write_ignore },
    { .name = "BRB_IALL", .state = ARM_CP_STATE_AA64,
      .type = ARM_CP_NO_RAW | ARM_CP_IO,
      .opc0 = 1, .opc1 = 1, .crn = 7, .crm = 2, .opc2 = 4,
      .access = PL1_W, .accessfn = brbe_access, .fgt = FGT_NBRBIALL,
      .writefn = brb_iall },
    { .name = "BRB_INJ", .state = ARM_CP_STATE_AA64,
      .type = ARM_CP_NO_RAW | ARM_CP_IO,
      .opc0 = 1, .opc1 = 1, .crn = 7, .crm = 2, .opc2 = 5,
      .access = PL1_W, .accessfn = brbe_access, .fgt = FGT_NBRBINJ,
      .writefn = brb_inj },
};

static void define_stored(ARMCPU *cpu, const ProfileRegister *row)
{
    ARMCPRegInfo info = row->info;

    info.opc0 = 2;
    info.crn = 9;
    info.accessfn = brbe_access;
    info.readfn = brbe_read;
    info.writefn = brbe_write;
    info.raw_readfn = brbe_raw_read;
    info.raw_writefn = brbe_raw_write;
    define_stored_register(cpu, info, row);
}

void brbe_define_registers(ARMCPU *cpu)
{
    static const char *const parts[] = { "INF", "SRC", "TGT" };
    int record_type = ARM_CP_ALIAS |
                      (profile_is_late(&cpu->env) ? ARM_CP_IO : 0);

    for (size_t i = 0; i < ARRAY_SIZE(stored_registers); i++) {
        define_stored(cpu, &stored_registers[i]);
    }
    define_arm_cp_regs(cpu, other_registers);

    /*
     * The record registers are ARM_CP_ALIAS, so gdb lists them but migration
     * skips them. vmstate.c saves the ring instead.
     */
    for (unsigned n = 0; n < BRBE_BANK_RECORDS; n++) {
        for (unsigned part = 0; part < ARRAY_SIZE(parts); part++) {
            g_autofree char *name = g_strdup_printf("BRB%s%u_EL1",
                                                    parts[part], n);
            ARMCPRegInfo reg = {
                .name = name, .state = ARM_CP_STATE_AA64, .type = record_type,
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
