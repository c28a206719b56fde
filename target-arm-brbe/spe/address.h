/*
 * SPE: the data address of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_ADDRESS_H
#define TARGET_ARM_BRBE_SPE_ADDRESS_H

#include "state.h"

/* From the registers before it runs, and then from those that it leaves */
void spe_locate_before(CPUARMState *env, SPEFlight *flight);
void spe_locate_after(CPUARMState *env, SPEFlight *flight);

#endif
