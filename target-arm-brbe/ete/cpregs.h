/*
 * The writable registers of the trace unit, FEAT_TRF and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_CPREGS_H
#define TARGET_ARM_BRBE_ETE_CPREGS_H

#include "cpu.h"

/* ProfileUnit.define_registers */
void ete_define_registers(ARMCPU *cpu);

/* Give the registers, which must be zero, their values after a cold reset. */
void ete_reset_registers(CPUARMState *env);

#endif
