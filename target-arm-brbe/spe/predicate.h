/*
 * SPE: the governing predicate of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PREDICATE_H
#define TARGET_ARM_BRBE_SPE_PREDICATE_H

#include "state.h"

/* For the element that starts at this byte of the vector, or vectors */
bool spe_is_active(CPUARMState *env, const A64Predicate *p, unsigned byte);

/* The bits of the events packet that tell how many are */
uint32_t spe_predicate_events(CPUARMState *env, const A64Predicate *p);

#endif
