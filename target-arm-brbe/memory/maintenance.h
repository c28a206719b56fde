/*
 * Cache and TLB maintenance, as it acts on the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MEMORY_MAINTENANCE_H
#define TARGET_ARM_BRBE_MEMORY_MAINTENANCE_H

#include "state.h"
#include "../isa/system.h"

enum { CRN_CACHES = 7, CRN_TLBS = 8, CRN_TLBS_NXS = 9 };

/*
 * Apply a DC, IC or TLBI to the model, after it has run without a trap. @insn
 * has the fields of a SYS instruction with a CRn from the list above, and
 * @operand is the value of its register.
 */
void memory_maintain(CPUARMState *env, uint32_t insn, uint64_t operand);

#endif
