/*
 * The Statistical Profiling Extension
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_SPE_H
#define TARGET_ARM_BRBE_SPE_SPE_H

#include "../profile.h"
#include "packet.h"

#define SPE_VERSION_V1P2 3

FIELD(PMSCR, E0SPE, 0, 1)       /* E0HSPE in PMSCR_EL2 */
FIELD(PMSCR, EXSPE, 1, 1)       /* E1SPE or E2SPE */
FIELD(PMSCR, CX, 3, 1)
FIELD(PMSCR, PA, 4, 1)
FIELD(PMSCR, TS, 5, 1)
FIELD(PMSCR, PCT, 6, 2)
FIELD(PMSIRR, RND, 0, 1)
FIELD(PMSIRR, INTERVAL, 8, 24)
FIELD(PMBLIMITR, E, 0, 1)
FIELD(PMBLIMITR, FM, 1, 2)
FIELD(PMBLIMITR, PMFZ, 5, 1)
FIELD(PMBLIMITR, LIMIT, 12, 52)
FIELD(PMBSR, MSS, 0, 16)
FIELD(PMBSR, S, 17, 1)
FIELD(PMBSR, EA, 18, 1)
FIELD(PMBSR, DL, 19, 1)
FIELD(PMBSR, EC, 26, 6)
FIELD(SPE_MDCR_EL2, E2PB, 12, 2)
FIELD(SPE_MDCR_EL2, TPMS, 14, 1)
FIELD(SPE_MDCR_EL2, HPMFZS, 36, 1)
FIELD(SPE_MDCR_EL3, NSPBE, 11, 1)
FIELD(SPE_MDCR_EL3, NSPB, 12, 2)
FIELD(SPE_MDCR_EL3, ENPMSN, 36, 1)

enum {
    PCT_VIRTUAL = 0,
    PCT_PHYSICAL = 1,
    PCT_OFFSET_PHYSICAL = 3,
};

/* Whether the Security state below EL3 owns the buffer, and at which EL */
bool spe_state_owns_buffer(CPUARMState *env);
int spe_owning_el(CPUARMState *env);

/* Finish a sample that has retired, and bring PMSICR_EL1 up to date. */
void spe_account(CPUARMState *env);
uint64_t spe_interval_left(CPUARMState *env);
void spe_plan(CPUARMState *env);

/* Before exception entry, with a sample in flight */
void spe_exception(CPUARMState *env, bool is_call, bool is_asynchronous);

static inline void spe_exception_return(CPUARMState *env)
{
    env->profile.spe.sample.operation = OP_BRANCH | OP_INDIRECT;
}

void spe_write_record(CPUARMState *env, const SPERecord *record);
void spe_update_irq(CPUARMState *env);

/* The PMU event counters that stand still while the buffer is stopped */
uint32_t spe_frozen_counters(CPUARMState *env);

void spe_define_cpregs(ARMCPU *cpu);
void spe_firmware_reset(CPUARMState *env, int target_el);

#endif
