/*
 * SPE: the data address of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_ADDRESS_H
#define TARGET_ARM_BRBE_SPE_ADDRESS_H

#include "state.h"

/*
 * Before a sampled load or store runs: work out @flight's data address from the
 * registers.
 */
void spe_locate_before(CPUARMState *env, SPEFlight *flight);

/*
 * After the instruction has run: finish the address of a copy, a set or a GCS
 * switch, from the registers that the instruction left.
 */
void spe_locate_after(CPUARMState *env, SPEFlight *flight);

#endif
