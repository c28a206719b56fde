/*
 * SPE: the governing predicate of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PREDICATE_H
#define TARGET_ARM_BRBE_SPE_PREDICATE_H

#include "state.h"

/*
 * The Events packet's bits for a partial and for an empty predicate. Call
 * before the instruction runs, since it may change @p's registers.
 */
uint32_t spe_predicate_events(CPUARMState *env, const A64Predicate *p);

#endif
