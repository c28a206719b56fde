/*
 * At an exit: the events that a branch counts as
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "helper.h"
#include "../core/tally.h"

static void gen_add_to_tally(unsigned word, TCGv_i64 addend)
{
    TCGv_i64 sum = tcg_temp_new_i64();

    tcg_gen_ld_i64(sum, tcg_env, PROFILE_OFFSET(tally[word]));
    tcg_gen_add_i64(sum, sum, addend);
    tcg_gen_st_i64(sum, tcg_env, PROFILE_OFFSET(tally[word]));
}

static void gen_tally(const TBExit *exit, uint32_t events)
{
    if (exit->missed) {
        TCGv_i64 wide = tcg_temp_new_i64();

        tcg_gen_extu_i32_i64(wide, exit->missed);
        gen_add_to_tally(TALLY_WORD_OF_MISSES, wide);
    } else if (exit->is_missed) {
        events |= BIT(EVENT_BRANCH_MISS);
    }
    for (unsigned word = 0; word < TALLY_WORDS; word++) {
        uint64_t addend = tally_addend(word, events);

        if (addend) {
            gen_add_to_tally(word, tcg_constant_i64(addend));
        }
    }
}

void gen_exit_count(DisasContext *s, TBExit *exit)
{
    bool returns = exit->kind == BRANCH_RETURN && exit->taken;
    uint32_t events = BIT(EVENT_BRANCH) |
        (exit->taken ? BIT(EVENT_BRANCH_TAKEN) : 0) |
        (branch_is_direct(exit->kind) ? BIT(EVENT_BRANCH_DIRECT) : 0) |
        (returns ? BIT(EVENT_BRANCH_RETURN) : 0) |
        (exit->is_recorded ? BIT(EVENT_BRANCH_RECORDED) : 0);

    if (s->profile.flags & PROFILE_TB_TALLY) {
        gen_tally(exit, events);
        return;
    }
    gen_helper_profile_count_branch(
        tcg_env, exit_with_miss(exit, events, EVENT_BRANCH_MISS));
    if (counts_details(s)) {
        gen_profile_branch_details(exit->kind);
    }
    exit_ends_tb(s, exit);
}
