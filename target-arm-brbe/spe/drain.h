/*
 * SPE: what the barriers do to pending records
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_DRAIN_H
#define TARGET_ARM_BRBE_SPE_DRAIN_H

#include "state.h"

/*
 * PSB CSYNC: cover the records from before the last ISB or exception. This
 * function and the next two need ProfileCore.sync.
 */
void spe_run_psb(CPUARMState *env);

/* A DSB of loads and stores: write the covered records to memory. */
void spe_run_dsb(CPUARMState *env);

/*
 * A context synchronisation event: the next PSB covers all records so far. With
 * profile-sync=random, they may be written at once.
 */
void spe_drain_at_cse(CPUARMState *env);

/*
 * With late effects, call before each read of PMBPTR_EL1. After MAX_POLLS reads
 * that lag, this writes all pending records, so that a polling loop ends.
 */
void spe_poll_pointer(CPUARMState *env);

/*
 * Before an MSR that may change the buffer's translation regime: write the
 * covered records under the old regime.
 */
void spe_before_regime_write(CPUARMState *env);

/* After that MSR, to the register with @key: check it, and plan anew. */
void spe_after_regime_write(CPUARMState *env, uint32_t key);

/*
 * ProfileUnit.before_change: write or drop the pending records if the change
 * disables the buffer, and write them if it is to PMBPTR_EL1 or PMBSR_EL1.
 */
void spe_before_change(CPUARMState *env, const uint64_t *word, uint64_t value);

/*
 * ProfileUnit.make_visible: keep the records that no PSB has covered out of the
 * visible PMBPTR_EL1.
 */
void spe_make_visible(CPUARMState *env);

#endif
