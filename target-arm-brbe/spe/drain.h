/*
 * SPE: what the barriers do to pending records
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_DRAIN_H
#define TARGET_ARM_BRBE_SPE_DRAIN_H

#include "state.h"

/* These need ProfileCore.sync. */
void spe_run_psb(CPUARMState *env);
void spe_run_dsb(CPUARMState *env);
void spe_drain_at_event(CPUARMState *env);

/* With late effects, before each read of PMBPTR_EL1 */
void spe_poll_pointer(CPUARMState *env);

/* Around an MSR that may change the buffer's translation regime */
void spe_before_regime_write(CPUARMState *env);
void spe_after_regime_write(CPUARMState *env, uint32_t key);

/* These are ProfileUnit's. */
void spe_before_change(CPUARMState *env, const uint64_t *word, uint64_t value);
void spe_make_visible(CPUARMState *env);

#endif
