/*
 * The exact PMU's traps, and which counters an access may reach
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "cpu-features.h"
#include "access.h"
#include "../core/fgt2.h"

unsigned pmu_register_counter(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const PMURegister *row = register_row(ri);

    switch (row->counter) {
    case COUNTER_CYCLES:
        return CYCLE_COUNTER;
    case COUNTER_INSNS:
        return INSN_COUNTER;
    case COUNTER_NUMBERED:
        return ri->crm % 4 * 8 + ri->opc2;
    case COUNTER_SELECTED:
        return pmu_state(env)->live->pmselr & PMSELR_SEL;
    default:
        return 0;
    }
}

/* UEN is 0 in effect while EL1 is in AArch32 (D13.11.3, I_KPPZZ). */
static uint64_t effective_pmuserenr(CPUARMState *env)
{
    return pmu_state(env)->live->pmuserenr &
           ~(arm_el_is_aa64(env, 1) ? 0 : R_PMUSERENR_UEN_MASK);
}

bool pmu_is_under_pmuacr(CPUARMState *env)
{
    return arm_current_el(env) == 0 &&
           (effective_pmuserenr(env) & R_PMUSERENR_UEN_MASK);
}

/* Whether MDCR_EL3.EnPM2 keeps the current EL from PMUv3p9's registers */
static bool lacks_enpm2(CPUARMState *env)
{
    return arm_feature(env, ARM_FEATURE_EL3) && arm_current_el(env) < 3 &&
           !(profile_mdcr_el3(env) & MDCR_ENPM2);
}

/*
 * The counters that EL0 may reach through @row while PMUSERENR_EL0.UEN is 1.
 * ER, CR and IR then make their counters read-only, and SW lets EL0 increment
 * any counter (D13.11.3, I_KPPZZ).
 */
static uint64_t granted_by_pmuacr(CPUARMState *env, const PMURegister *row,
                                  bool isread)
{
    const PMURegisters *c = pmu_state(env)->live;
    uint64_t read_only =
        (FIELD_EX64(c->pmuserenr, PMUSERENR, ER) ? EVENT_COUNTER_BITS : 0) |
        (FIELD_EX64(c->pmuserenr, PMUSERENR, CR) ? CYCLE_COUNTER_BIT : 0) |
        (FIELD_EX64(c->pmuserenr, PMUSERENR, IR) ? INSN_COUNTER_BIT : 0);

    if (row->writing == WRITE_INCREMENTS) {
        return FIELD_EX64(c->pmuserenr, PMUSERENR, SW) ? UINT64_MAX : c->pmuacr;
    }
    /* IR also hides the instruction counter in the SET and CLR registers. */
    if (isread) {
        read_only &= row->writing == WRITE_PLAIN ? 0 : INSN_COUNTER_BIT;
    }
    return c->pmuacr & ~read_only;
}

/*
 * A control that would trap the instruction counter's registers also makes its
 * bit RAZ/WI in the registers that have a bit for each counter.
 */
static bool hides_insn_bit(CPUARMState *env, const PMURegister *row,
                           bool isread)
{
    return lacks_enpm2(env) ||
           (arm_current_el(env) == 0 && !pmu_is_under_pmuacr(env)) ||
           fgt2_traps(env, row->writing == WRITE_ZEROES ? FGT2_PMICNTR :
                                                          FGT2_PMICFILTR,
                      isread);
}

uint64_t pmu_reachable_counters(CPUARMState *env, const PMURegister *row,
                                bool isread)
{
    uint64_t counters = pmu_exposed_counters(env);

    if (pmu_is_under_pmuacr(env)) {
        counters &= granted_by_pmuacr(env, row, isread);
    }
    if ((counters & INSN_COUNTER_BIT) && row->writing != WRITE_PLAIN &&
        hides_insn_bit(env, row, isread)) {
        counters &= ~INSN_COUNTER_BIT;
    }
    return counters;
}

/* Whether PMUSERENR lets EL0 make this access without a trap */
static bool lets_el0_in(CPUARMState *env, const PMURegister *row, bool isread)
{
    uint64_t pmuserenr = effective_pmuserenr(env);
    uint64_t enables = R_PMUSERENR_UEN_MASK |
        (row->counter == COUNTER_INSNS ? 0 : R_PMUSERENR_EN_MASK) |
        (isread ? row->el0_reads : row->el0_writes);

    return row->el0_always ||
           ((pmuserenr & enables) && !(pmuserenr & row->el0_traps));
}

/*
 * The traps, in order of priority. @is_hidden says that the register belongs to
 * a counter that MDCR_EL2.HPMN keeps from this EL (D13.11.1, I_DXWRB).
 */
static CPAccessResult check_access(CPUARMState *env, const PMURegister *row,
                                   bool isread, bool is_hidden)
{
    int el = arm_current_el(env);

    if (el == 0 && !lets_el0_in(env, row, isread)) {
        return CP_ACCESS_TRAP_EL1;
    }
    if (is_hidden || fgt2_traps(env, row->fgt2, isread) ||
        profile_el2_traps(env, MDCR_TPM | row->el2_traps)) {
        return CP_ACCESS_TRAP_EL2;
    }
    if (row->needs_enpm2 && lacks_enpm2(env)) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.EnPM2 is 0. If the "
                         "guest hangs, make your firmware set EnPM2",
                         row->name);
        return CP_ACCESS_TRAP_EL3;
    }
    if (el < 3 && (profile_mdcr_el3(env) & MDCR_TPM)) {
        warn_report_once("the PMU's registers trap to EL3 because "
                         "MDCR_EL3.TPM is 1. If the guest hangs, make your "
                         "firmware clear TPM");
        return CP_ACCESS_TRAP_EL3;
    }
    return CP_ACCESS_OK;
}

/*
 * With FEAT_FGT, PMXEVCNTR and PMXEVTYPER are UNDEFINED for a counter that is
 * not implemented (D13.11, R_SRPKH). Without FEAT_FGT we make them RAZ/WI.
 * The numbered registers of such a counter are never defined.
 */
static bool is_undefined(CPUARMState *env, const PMURegister *row,
                         unsigned counter)
{
    return row->counter == COUNTER_SELECTED && !row->defined(env, counter) &&
           cpu_isar_feature(aa64_fgt, env_archcpu(env));
}

CPAccessResult pmu_register_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                   bool isread)
{
    const PMURegister *row = register_row(ri);
    unsigned counter = pmu_register_counter(env, ri);
    bool is_hidden = row->counter != COUNTER_NONE &&
        (pmu_all_counters(env) & ~pmu_exposed_counters(env) & BIT_ULL(counter));

    /*
     * Raise UNDEFINED here, because it outranks the fine-grained traps. At EL1,
     * QEMU would put those traps before a result of CP_ACCESS_UNDEFINED.
     */
    if (is_undefined(env, row, counter)) {
        raise_exception(env, EXCP_UDEF, syn_uncategorized(),
                        exception_target_el(env));
    }
    return check_access(env, row, isread, is_hidden);
}

CPAccessResult pmu_id_access(CPUARMState *env, const ARMCPRegInfo *ri,
                             bool isread)
{
    static const PMURegister row = { .el0_traps = R_PMUSERENR_TID_MASK };

    return check_access(env, &row, isread, false);
}
