/*
 * The helpers that the speed-ups' generated code calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/xxhash.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
#include "../trace.h"

#define HELPER_H "target/arm/brbe/speed/helper-defs.h"
#include "exec/helper-info.c.inc"

/* Trace only at powers of two, since a hit may come every few nanoseconds. */
void HELPER(speed_trace_jump)(uint32_t kind)
{
    static uint64_t hits[BRANCH_KIND_COUNT];
    uint64_t count = qatomic_fetch_inc(&hits[kind]) + 1;

    if (is_power_of_2(count)) {
        trace_profile_inline_jumps(kind, count);
    }
}

/* QEMU's own hash, as in pauth_computepac_impdef() */
uint64_t HELPER(speed_signature)(uint64_t pointer, uint64_t modifier,
                                 uint64_t key_low, uint64_t key_high)
{
    return qemu_xxhash64_4(pointer, modifier, key_low, key_high);
}

void HELPER(speed_store_flags)(CPUARMState *env)
{
    if (env->speed.flags.form != FLAGS_STORED) {
        pstate_write(env, pstate_read(env));
    }
}

void gen_speed_store_flags(void)
{
    gen_helper_speed_store_flags(tcg_env);
}
