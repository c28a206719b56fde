/*
 * The operands of an A64 load or store that is about to run
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_OPERANDS_H
#define TARGET_ARM_BRBE_CORE_OPERANDS_H

#include "cpu.h"
#include "../isa/classify.h"

/* The value of @reg: an X register, SP, REG_ZERO, REG_PC or REG_GCSPR */
uint64_t operand_register(CPUARMState *env, unsigned reg);

/* Whether @p enables the element that starts at @byte of the vector operands */
bool operand_is_active(CPUARMState *env, const A64Predicate *p, unsigned byte);

/* The address that @a forms, or for a gather that of the element at @byte */
uint64_t operand_address(CPUARMState *env, const A64Address *a, unsigned byte);

/* The bytes that DC ZVA zeroes */
static inline unsigned operand_zero_block_size(CPUARMState *env)
{
    return 4 << get_dczid_bs(env_archcpu(env));
}

#endif
