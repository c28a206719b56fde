/*
 * The operands of an A64 load or store that is about to run
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_OPERANDS_H
#define TARGET_ARM_BRBE_CORE_OPERANDS_H

#include "cpu.h"
#include "../isa/classify.h"

uint64_t operand_register(CPUARMState *env, unsigned reg);

/* For the element that starts at this byte of the vector, or vectors */
bool operand_is_active(CPUARMState *env, const A64Predicate *p, unsigned byte);

/* Its lowest address, or for a gather that of the element at @byte */
uint64_t operand_address(CPUARMState *env, const A64Address *a, unsigned byte);

static inline unsigned operand_zero_block_size(CPUARMState *env)
{
    return 4 << get_dczid_bs(env_archcpu(env));
}

#endif
