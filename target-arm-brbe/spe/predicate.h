/*
 * SPE: the governing predicate of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PREDICATE_H
#define TARGET_ARM_BRBE_SPE_PREDICATE_H

#include "state.h"

/* The bits of the events packet that tell how many elements are active */
uint32_t spe_predicate_events(CPUARMState *env, const A64Predicate *p);

#endif
