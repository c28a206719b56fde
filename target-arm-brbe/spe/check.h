/*
 * Reports of doubtful use of SPE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_CHECK_H
#define TARGET_ARM_BRBE_SPE_CHECK_H

#include "internals.h"
#include "state.h"
#include "../core/access.h"

/* In the order in which a sample needs them */
typedef enum SPEBarrier {
    BARRIER_EVENT = 1 << 0,
    BARRIER_PSB = 1 << 1,
    BARRIER_DSB = 1 << 2,
    BARRIER_LAST_EVENT = 1 << 3,
    /* PMBPTR_EL1 needs this in place of the last two. */
    BARRIER_EVENT_AFTER_PSB = 1 << 4,
} SPEBarrier;

/* This is ProfileUnit.check. */
void spe_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call these only if profile_checking(). */
void spe_check_reset(CPUARMState *env);
void spe_check_barrier(CPUARMState *env, SPEBarrier barrier);

void spe_check_read(CPUARMState *env, const char *name, const uint64_t *word,
                    uint64_t value);
void spe_check_write(CPUARMState *env, const ProfileWrite *write);
void spe_check_before_regime_write(CPUARMState *env);
void spe_check_after_regime_write(CPUARMState *env, uint32_t key);

/* A record cannot be written at PMBPTR_EL1. */
void spe_check_fault(CPUARMState *env, const ARMMMUFaultInfo *fi,
                     unsigned stage);
void spe_check_not_ram(CPUARMState *env, hwaddr physical);

#endif
