/*
 * SPE: the governing predicate of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "target/arm/tcg/vec_internal.h"
#include "predicate.h"

static bool is_active_in(CPUARMState *env, unsigned reg, A64Predication how,
                         unsigned byte)
{
    const uint64_t *bits = env->vfp.pregs[reg].p;
    DecodeCounter counter;

    if (how != PREDICATION_COUNTER) {
        return extract64(bits[byte / 64], byte % 64, 1);
    }
    counter = decode_counter(bits[0] & 0xffff, sve_vq(env) * 16, MO_8);
    return !(byte & (BIT(counter.lg2_stride) - 1)) &&
           (byte < counter.count) != counter.invert;
}

bool spe_is_active(CPUARMState *env, const A64Predicate *p, unsigned byte)
{
    return is_active_in(env, p->reg, p->how, byte);
}

uint32_t spe_predicate_events(CPUARMState *env, const A64Predicate *p)
{
    unsigned length = sve_vq(env) * 16 * MAX(p->vectors, 1);
    bool all = true, any = false;

    for (unsigned byte = 0; byte < length; byte += 1 << p->esz) {
        bool first = is_active_in(env, p->reg, p->how, byte);
        bool second = is_active_in(env, p->second, p->how, byte);

        all &= first && second;
        any |= first || second;
    }
    return !all << SPE_EVENT_PARTIAL_PREDICATE |
           !any << SPE_EVENT_EMPTY_PREDICATE;
}
