/*
 * The operands of an A64 load or store that is about to run
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "target/arm/tcg/vec_internal.h"
#include "operands.h"

uint64_t operand_register(CPUARMState *env, unsigned reg)
{
    switch (reg) {
    case REG_ZERO:
        return 0;
    case REG_PC:
        return env->pc;
    case REG_GCSPR:
        return env->cp15.gcspr_el[arm_current_el(env)];
    default:
        return env->xregs[reg];
    }
}

bool operand_is_active(CPUARMState *env, const A64Predicate *p, unsigned byte)
{
    const uint64_t *bits = env->vfp.pregs[p->reg].p;
    DecodeCounter counter;

    if (p->how != PREDICATION_COUNTER) {
        return extract64(bits[byte / 64], byte % 64, 1);
    }
    counter = decode_counter(bits[0] & 0xffff, sve_vq(env) * 16, MO_8);
    return !(byte & (BIT(counter.lg2_stride) - 1)) &&
           (byte < counter.count) != counter.invert;
}

/* Extend and shift the index @value as @a says. */
static uint64_t scale(const A64Address *a, uint64_t value)
{
    if (a->extend != EXTEND_NONE) {
        value = a->extend == EXTEND_SXTW ? sextract64(value, 0, 32) :
                                           extract64(value, 0, 32);
    }
    return value << a->shift;
}

/*
 * Strip the PAC from @pointer. XPACD's helper would do, but it is not in
 * qemu-system-arm, which links this file too.
 */
static uint64_t without_signature(CPUARMState *env, uint64_t pointer)
{
    uint64_t mask = pauth_ptr_mask(
        aa64_va_parameters(env, pointer, arm_stage1_mmu_idx(env), true, false));

    return pointer & BIT_ULL(55) ? pointer | mask : pointer & ~mask;
}

static uint64_t base_and_offset(CPUARMState *env, const A64Address *a)
{
    uint64_t base = operand_register(env, a->base);

    if (a->mode == ADDRESS_AUTHENTICATED &&
        (arm_sctlr(env, arm_current_el(env)) & (SCTLR_EnDA | SCTLR_EnDB))) {
        base = without_signature(env, base);
    }
    return base + a->offset + (int64_t)a->vl_eighths * sve_vq(env) * 2 +
           (int64_t)a->svl_units * sme_vq(env) * 16;
}

uint64_t operand_address(CPUARMState *env, const A64Address *a, unsigned byte)
{
    uint64_t index = a->mode == ADDRESS_GATHER ?
        env->vfp.zregs[a->vector].d[byte / 8] >> (byte % 8 * 8) :
        operand_register(env, a->index);
    uint64_t address = base_and_offset(env, a) + scale(a, index);

    return a->mode == ADDRESS_ZERO_BLOCK ?
           QEMU_ALIGN_DOWN(address, operand_zero_block_size(env)) : address;
}
