/*
 * The registers that describe the trace unit and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_IDENTITY_H
#define TARGET_ARM_BRBE_ETE_IDENTITY_H

#include "cpu.h"

/*
 * The bits of TRCVICTLR.EXLEVEL and TRCACATR.EXLEVEL for the ELs and Security
 * states that @env has
 */
unsigned ete_levels(CPUARMState *env);

/* Define the registers that are read-only, or have no field. */
void ete_define_id_registers(ARMCPU *cpu);

#endif
