/*
 * The traps of the exact PMU's registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "access.h"

unsigned pmu_register_counter(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const PMURegister *row = register_row(ri);

    switch (row->counter) {
    case COUNTER_CYCLES:
        return CYCLE_COUNTER;
    case COUNTER_NUMBERED:
        return ri->crm % 4 * 8 + ri->opc2;
    case COUNTER_SELECTED:
        return pmu_state(env)->live->pmselr % PMU_COUNTERS;
    default:
        return 0;
    }
}

static CPAccessResult check_access(CPUARMState *env, const PMURegister *row,
                                   bool isread, bool is_hidden)
{
    int el = arm_current_el(env);
    uint64_t enables = R_PMUSERENR_EN_MASK |
                       (isread ? row->el0_reads : row->el0_writes);

    if (el == 0 && !row->el0_always &&
        !(pmu_state(env)->live->pmuserenr & enables)) {
        return CP_ACCESS_TRAP_EL1;
    }
    if (is_hidden || profile_el2_traps(env, MDCR_TPM | row->el2_traps)) {
        return CP_ACCESS_TRAP_EL2;
    }
    if (el < 3 && (profile_mdcr_el3(env) & MDCR_TPM)) {
        warn_report_once("the PMU's registers trap to EL3 because "
                         "MDCR_EL3.TPM is 1. If the guest hangs, make your "
                         "firmware clear TPM");
        return CP_ACCESS_TRAP_EL3;
    }
    return CP_ACCESS_OK;
}

CPAccessResult pmu_register_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                   bool isread)
{
    const PMURegister *row = register_row(ri);
    bool is_hidden = row->counter != COUNTER_NONE &&
        (pmu_counter_mask(env) & ~pmu_visible_counters(env) &
         BIT_ULL(pmu_register_counter(env, ri)));

    return check_access(env, row, isread, is_hidden);
}

CPAccessResult pmu_id_access(CPUARMState *env, const ARMCPRegInfo *ri,
                             bool isread)
{
    return check_access(env, &(PMURegister) {}, isread, false);
}
