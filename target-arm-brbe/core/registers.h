/*
 * System registers that are stored in a unit's block of registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REGISTERS_H
#define TARGET_ARM_BRBE_CORE_REGISTERS_H

#include "access.h"

/* A row of a unit's table of registers */
typedef struct ProfileRegister {
    ARMCPRegInfo info;
    size_t offset;              /* in the unit's registers */
    uint64_t defined;           /* the other bits are RES0 */
    /* the activities that the register configures */
    uint64_t concerns;
    uint64_t switches;          /* bits that do not count as configuration */
} ProfileRegister;

/*
 * Define the register @info, so that register_row() returns @row, which must
 * outlive the CPU. ARMCPRegInfo has no field for our data, but QEMU never uses
 * the resetvalue of a register that is neither constant nor stored in env.
 */
static inline void define_register_from_row(ARMCPU *cpu, ARMCPRegInfo info,
                                            const void *row)
{
    info.resetvalue = (uintptr_t)row;
    define_one_arm_cp_reg(cpu, &info);
}

/*
 * Define @row as an AArch64 register of EL1 or EL2. ARM_CP_IO makes each access
 * end its TB, so the access may plan anew.
 */
static inline void define_stored_register(ARMCPU *cpu, ARMCPRegInfo info,
                                          const ProfileRegister *row)
{
    info.state = ARM_CP_STATE_AA64;
    info.type = ARM_CP_IO;
    info.access = info.opc1 == 4 ? PL2_RW : PL1_RW;
    define_register_from_row(cpu, info, row);
}

/* The row that define_register_from_row() was given for @ri */
static inline const void *register_row(const ARMCPRegInfo *ri)
{
    return (const void *)(uintptr_t)ri->resetvalue;
}

/* The word of the block @registers that holds @ri, a ProfileRegister */
static inline uint64_t *register_storage(void *registers,
                                         const ARMCPRegInfo *ri)
{
    const ProfileRegister *row = register_row(ri);

    return (uint64_t *)((char *)registers + row->offset);
}

/*
 * A raw write, which drops RES0 bits. Migration reads back what it wrote, and
 * so refuses a stream that sets any.
 */
static inline void register_store(void *registers, const ARMCPRegInfo *ri,
                                  uint64_t value)
{
    const ProfileRegister *row = register_row(ri);

    *register_storage(registers, ri) = value & row->defined;
}

/* Describe the guest's MSR of @value to @ri, for profile_write(). */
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

/*
 * Whether EL1 is accessing an EL2 register. Only FEAT_NV allows that, and
 * FEAT_NV's trap comes before any of a unit's.
 */
static inline bool register_access_is_nested(CPUARMState *env,
                                             const ARMCPRegInfo *ri)
{
    return ri->opc1 == 4 && arm_current_el(env) == 1;
}

#endif
