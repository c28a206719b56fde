/*
 * The second set of fine-grained traps (FEAT_FGT2)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "fgt2.h"
#include "registers.h"
#include "unknown.h"
#include "update.h"

#define ID_FGT2 2

enum { DEBUG_READS, DEBUG_WRITES, READS, WRITES, INSTRUCTIONS };

#define ROW(word, NAME, OPC2, vncr)                                         \
    [word] = { { .name = (NAME), .opc2 = (OPC2),                            \
                 .nv2_redirect_offset = (vncr) },                           \
               .offset = (word) * sizeof(uint64_t), .defined = UINT64_MAX }

/* The last three registers have bits only for features that QEMU lacks. */
static const ProfileRegister registers[FGT2_REGISTERS] = {
    ROW(DEBUG_READS, "HDFGRTR2_EL2", 0, 0x1a0),
    ROW(DEBUG_WRITES, "HDFGWTR2_EL2", 1, 0x1b0),
    ROW(READS, "HFGRTR2_EL2", 2, 0x2c0),
    ROW(WRITES, "HFGWTR2_EL2", 3, 0x2c8),
    ROW(INSTRUCTIONS, "HFGITR2_EL2", 7, 0x310),
};

static uint64_t *words(CPUARMState *env)
{
    return profile_core(env)->controls->fgt2;
}

static bool has_fgt2(CPUARMState *env)
{
    return FIELD_EX64_IDREG(&env_archcpu(env)->isar, ID_AA64MMFR0, FGT) >=
           ID_FGT2;
}

static uint64_t defined_bits(CPUARMState *env, const ProfileRegister *row)
{
    return profile_core(env)->fgt2_defined[row - registers];
}

static bool is_enabled(CPUARMState *env)
{
    return !arm_feature(env, ARM_FEATURE_EL3) ||
           (env->cp15.scr_el3 & SCR_FGTEN2);
}

/* With SCR_EL3.FGTEn2 clear the bits act as 0, so every one of them traps. */
bool fgt2_traps(CPUARMState *env, uint64_t bit, bool isread)
{
    return bit && has_fgt2(env) && profile_under_el2(env) &&
           !el_is_in_host(env, arm_current_el(env)) &&
           (!is_enabled(env) ||
            !(words(env)[isread ? DEBUG_READS : DEBUG_WRITES] & bit));
}

/* EL2's accesses to the FGT2 registers trap unless SCR_EL3.FGTEn2 is set. */
static CPAccessResult fgt2_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                  bool isread)
{
    if (arm_current_el(env) != 2 || is_enabled(env)) {
        return CP_ACCESS_OK;
    }
    warn_report_once("%s traps to EL3 because SCR_EL3.FGTEn2 is 0. If the "
                     "guest hangs, build TF-A with ENABLE_FEAT_FGT2=2, or make "
                     "your firmware set FGTEn2", ri->name);
    return CP_ACCESS_TRAP_EL3;
}

static uint64_t fgt2_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return *register_storage(words(env), ri);
}

static uint64_t fgt2_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return profile_read(env, ri, register_storage(words(env), ri));
}

static void fgt2_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                           uint64_t value)
{
    register_store(words(env), ri, value & defined_bits(env, register_row(ri)));
}

static void fgt2_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    ProfileWrite write = register_write(
        words(env), ri, value & defined_bits(env, register_row(ri)));

    profile_before_write(env);
    profile_write(env, &write);
    profile_after_write(env);
}

void fgt2_add_traps(ARMCPU *cpu, uint64_t of_reads, uint64_t of_writes)
{
    cpu->profile->fgt2_defined[DEBUG_READS] |= of_reads;
    cpu->profile->fgt2_defined[DEBUG_WRITES] |= of_writes;
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64MMFR0, FGT, ID_FGT2);
}

void fgt2_define_registers(ARMCPU *cpu)
{
    for (size_t i = 0; has_fgt2(&cpu->env) && i < ARRAY_SIZE(registers); i++) {
        ARMCPRegInfo info = registers[i].info;

        info.opc0 = 3;
        info.opc1 = 4;
        info.crn = 3;
        info.crm = 1;
        info.accessfn = fgt2_access;
        info.readfn = fgt2_read;
        info.writefn = fgt2_write;
        info.raw_readfn = fgt2_raw_read;
        info.raw_writefn = fgt2_raw_write;
        define_stored_register(cpu, info, &registers[i]);
    }
}

/* The registers reset to 0 if EL2 is the highest EL, and else are UNKNOWN. */
void fgt2_reset(CPUARMState *env)
{
    if (has_fgt2(env) && arm_feature(env, ARM_FEATURE_EL3)) {
        for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
            profile_reset_bits(env, &words(env)[i],
                               defined_bits(env, &registers[i]), 0);
        }
    }
}

void fgt2_firmware_reset(CPUARMState *env, int target_el)
{
    if (!has_fgt2(env) || !arm_feature(env, ARM_FEATURE_EL2)) {
        return;
    }
    if (arm_feature(env, ARM_FEATURE_EL3)) {
        env->cp15.scr_el3 |= SCR_FGTEN2;
    }
    for (size_t i = 0; target_el < 2 && i < ARRAY_SIZE(registers); i++) {
        words(env)[i] = defined_bits(env, &registers[i]);
        profile_mark_known(env, &words(env)[i], UINT64_MAX);
    }
}
