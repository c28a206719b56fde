/*
 * Which address space an exception level is using
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_SPACE_H
#define TARGET_ARM_BRBE_COUNTS_SPACE_H

#include "cpu.h"
#include "internals.h"

/* A table's address leaves out the ASID or VMID, which may change under it. */
#define TABLE_ADDRESS_MASK MAKE_64BIT_MASK(1, 47)

/* The base address of EL0's tables */
static inline uint64_t space_of_program(CPUARMState *env)
{
    return env->cp15.ttbr0_el[el_is_in_host(env, 0) ? 2 : 1] &
           TABLE_ADDRESS_MASK;
}

/* VTTBR_EL2 if @el is under stage 2, and otherwise 0 */
static inline uint64_t space_vttbr(CPUARMState *env, unsigned el)
{
    return el < 2 && !el_is_in_host(env, el) &&
           (arm_hcr_el2_eff(env) & HCR_VM) ? env->cp15.vttbr_el2 : 0;
}

/* Whether @el is a virtual machine's. Protected KVM gives its host VMID 0. */
static inline bool space_has_vmid(CPUARMState *env, unsigned el)
{
    return space_vttbr(env, el) >> 48;
}

#endif
