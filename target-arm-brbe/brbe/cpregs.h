/*
 * BRBE's system registers and instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_CPREGS_H
#define TARGET_ARM_BRBE_BRBE_CPREGS_H

#include "cpu.h"

/* Give @cpu BRBE's system registers, BRB IALL and BRB INJ. */
void brbe_define_registers(ARMCPU *cpu);

#endif
