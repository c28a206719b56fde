/*
 * profile-check's findings on SPE: draining, ownership, faults, UNKNOWN state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_CHECK_H
#define TARGET_ARM_BRBE_SPE_CHECK_H

#include "internals.h"
#include "state.h"
#include "../core/access.h"

/*
 * The barriers that drain a record, in order (D17.9, I_MLGHW). "EVENT" here is
 * a context synchronisation event.
 */
typedef enum SPEBarrier {
    BARRIER_CSE = 1 << 0,
    BARRIER_PSB = 1 << 1,
    BARRIER_DSB = 1 << 2,
    BARRIER_LAST_CSE = 1 << 3,
    /* A read of PMBPTR_EL1 needs this in place of the DSB and the last ISB. */
    BARRIER_CSE_AFTER_PSB = 1 << 4,
} SPEBarrier;

/*
 * ProfileUnit.check: note that records may be pending from now on, and report
 * UNKNOWN registers that an enabled buffer depends on.
 */
void spe_check_plan(CPUARMState *env, ProfilePlan *plan);

/* Call all of the functions below only if profile_checking(). */

/* Mark every register as not written since reset. */
void spe_check_reset(CPUARMState *env);

/* The guest has run @barrier: BARRIER_CSE, BARRIER_PSB or BARRIER_DSB. */
void spe_check_barrier(CPUARMState *env, SPEBarrier barrier);

/*
 * The guest has read @value from @word, the register @name. Report a read of
 * PMBSR_EL1 or PMBPTR_EL1 after sampling has stopped but before the drain.
 */
void spe_check_read(CPUARMState *env, const char *name, const uint64_t *word,
                    uint64_t value);

/* Before profile_write(): report a write to an undrained buffer's registers. */
void spe_check_write(CPUARMState *env, const ProfileWrite *write);

/* Note the buffer's regime, before an MSR that may change it. */
void spe_check_before_regime_write(CPUARMState *env);

/*
 * After that MSR, to the register with @key: report a change of the regime
 * while the buffer is in use.
 */
void spe_check_after_regime_write(CPUARMState *env, uint32_t key);

/* Report that translating PMBPTR_EL1 for a record has faulted at @stage. */
void spe_check_fault(CPUARMState *env, const ARMMMUFaultInfo *fi,
                     unsigned stage);

/* Report that PMBPTR_EL1 translates to @physical, which is not RAM. */
void spe_check_not_ram(CPUARMState *env, hwaddr physical);

#endif
