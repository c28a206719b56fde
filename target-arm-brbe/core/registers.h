/*
 * System registers that are stored in a unit's block of registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REGISTERS_H
#define TARGET_ARM_BRBE_CORE_REGISTERS_H

#include "access.h"

typedef struct ProfileRegister {
    ARMCPRegInfo info;
    size_t offset;              /* in the unit's registers */
    uint64_t defined;           /* the other bits are RES0 */
    uint64_t concerns;          /* the activities that it sets up, */
    uint64_t switches;          /* but for these bits */
} ProfileRegister;

/*
 * QEMU keeps a copy of @info, with no room for our own data. But it has no use
 * for the reset value of a register that is neither constant nor in env.
 */
static inline void define_register_from_row(ARMCPU *cpu, ARMCPRegInfo info,
                                            const void *row)
{
    info.resetvalue = (uintptr_t)row;
    define_one_arm_cp_reg(cpu, &info);
}

/* An AArch64 register of EL1 or EL2, whose accesses may plan anew */
static inline void define_stored_register(ARMCPU *cpu, ARMCPRegInfo info,
                                          const ProfileRegister *row)
{
    info.state = ARM_CP_STATE_AA64;
    info.type = ARM_CP_IO;
    info.access = info.opc1 == 4 ? PL2_RW : PL1_RW;
    define_register_from_row(cpu, info, row);
}

static inline const void *register_row(const ARMCPRegInfo *ri)
{
    return (const void *)(uintptr_t)ri->resetvalue;
}

static inline uint64_t *register_storage(void *registers,
                                         const ARMCPRegInfo *ri)
{
    const ProfileRegister *row = register_row(ri);

    return (uint64_t *)((char *)registers + row->offset);
}

/* Migration reads back what it wrote, so this makes it refuse RES0 bits. */
static inline void register_store(void *registers, const ARMCPRegInfo *ri,
                                  uint64_t value)
{
    const ProfileRegister *row = register_row(ri);

    *register_storage(registers, ri) = value & row->defined;
}

/* The guest's MSR */
static inline ProfileWrite register_write(void *registers,
                                          const ARMCPRegInfo *ri,
                                          uint64_t value)
{
    const ProfileRegister *row = register_row(ri);

    return (ProfileWrite) {
        .ri = ri, .word = register_storage(registers, ri),
        .clear = row->defined, .set = value & row->defined,
        .concerns = row->concerns, .setup_bits = ~row->switches,
    };
}

/* From EL1 only FEAT_NV reaches an EL2 register, and its trap comes first. */
static inline bool register_access_is_nested(CPUARMState *env,
                                             const ARMCPRegInfo *ri)
{
    return ri->opc1 == 4 && arm_current_el(env) == 1;
}

#endif
