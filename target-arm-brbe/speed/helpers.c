/*
 * The helpers that the speed-ups' generated code calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/xxhash.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
#include "jump.h"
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

/* When a link's guard fails: look the TB up, and note its page's mapping. */
const void *HELPER(speed_note_page)(CPUARMState *env, uint32_t mmu_idx)
{
    SpeedLinks *links = &env_cpu(env)->tb_jmp_cache->links;
    const void *code = helper_lookup_tb_ptr(env);
    const TranslationBlock *tb = cached_tb(env_cpu(env), env->pc, mmu_idx);
    size_t index = links_page_index(env->pc);

    if (tb && tb->tc.ptr == code) {
        links->pages[index] = (CodePage) {
            env->pc & TARGET_PAGE_MASK,
            links_mapping(links_page_id(tb), mmu_idx),
        };
        set_bit(index, links->pages_of[mmu_idx]);
    }
    return code;
}

/* Keep the stack in step when a TB that is not a long block returns. */
const void *HELPER(speed_return)(CPUARMState *env)
{
    SpeedLinks *links = &env_cpu(env)->tb_jmp_cache->links;

    if (links->return_address[(uint8_t)links->return_top / STACK_STEP] ==
        env->pc) {
        links->return_top -= STACK_STEP;
    }
    return helper_lookup_tb_ptr(env);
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
