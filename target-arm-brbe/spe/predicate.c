/*
 * SPE: the governing predicate of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "predicate.h"
#include "../core/operands.h"

uint32_t spe_predicate_events(CPUARMState *env, const A64Predicate *p)
{
    unsigned length = sve_vq(env) * 16 * MAX(p->vectors, 1);
    A64Predicate columns = { .how = p->how, .reg = p->second };
    bool all = true, any = false;

    for (unsigned byte = 0; byte < length; byte += 1 << p->esz) {
        bool first = operand_is_active(env, p, byte);
        bool second = operand_is_active(env, &columns, byte);

        all &= first && second;
        any |= first || second;
    }
    return !all << SPE_EVENT_PARTIAL_PREDICATE |
           !any << SPE_EVENT_EMPTY_PREDICATE;
}
