/*
 * What generates code from the description of an exit
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_CONSUMERS_H
#define TARGET_ARM_BRBE_TCG_CONSUMERS_H

#include "exit.h"

/* Each has a row in the table in exit.c, which says when it is called. */
typedef void ExitConsumer(DisasContext *s, TBExit *exit);

ExitConsumer gen_exit_predict;
ExitConsumer gen_exit_stall;
ExitConsumer gen_exit_record;
ExitConsumer gen_exit_history;
ExitConsumer gen_exit_count;
ExitConsumer gen_exit_track_target;
ExitConsumer gen_exit_sample;

/* The address of the branch instruction */
static inline TCGv_i64 exit_source(const TBExit *exit)
{
    TCGv_i64 source;

    if (!branch_is_direct(exit->kind)) {
        return exit->source;
    }
    source = tcg_temp_new_i64();
    tcg_gen_subi_i64(source, exit->next_pc, exit->taken ? exit->offset : 4);
    return source;
}

/* The clock once the branch has retired. Needs PROFILE_TB_COUNT. Read only. */
static inline TCGv_i64 exit_clock(DisasContext *s, TBExit *exit)
{
    if (!exit->clock) {
        exit->clock = clock_gen_read(&s->profile.clock, exit->retired);
    }
    return exit->clock;
}

/* @value, with bit @position set if the branch was mispredicted */
static inline TCGv_i32 exit_with_miss(const TBExit *exit, uint32_t value,
                                      int position)
{
    TCGv_i32 result;

    if (!exit->missed) {
        return tcg_constant_i32(value | exit->is_missed << position);
    }
    result = tcg_temp_new_i32();
    tcg_gen_shli_i32(result, exit->missed, position);
    tcg_gen_ori_i32(result, result, value);
    return result;
}

/*
 * For a consumer whose helper may bring the clock's limit down. Only the next
 * TB's entry would notice that, so no instruction may follow in this TB.
 */
static inline void exit_ends_tb(DisasContext *s, const TBExit *exit)
{
    if (exit->place == EXIT_PASSED) {
        profile_stop_after_insn(s);
    }
}

#endif
