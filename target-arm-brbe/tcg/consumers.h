/*
 * The consumers of a TBExit, which each generate code for one arm of a branch
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_CONSUMERS_H
#define TARGET_ARM_BRBE_TCG_CONSUMERS_H

#include "exit.h"
#include "gen-state.h"

/*
 * Generate code for @exit. Each consumer has a row in the table in exit.c,
 * which says when it is called, and may add to @exit for the rows below.
 */
typedef void ExitConsumer(DisasContext *s, TBExit *exit);

/* Predict the branch, and set exit->is_missed or exit->missed. */
ExitConsumer gen_exit_predict;

/* With the memory model, stall for a misprediction. */
ExitConsumer gen_exit_stall;

/* If BRBE's filter passes the branch, record it and set exit->is_recorded. */
ExitConsumer gen_exit_brbe;

/* Append the arm to the trace unit's log. */
ExitConsumer gen_exit_ete;

/* Append the branch to the branch history. */
ExitConsumer gen_exit_history;

/* Count the arm for the code counts, and for a profile follow the call. */
ExitConsumer gen_exit_code_counts;

/* Count the branch's events, in the tally or through a helper. */
ExitConsumer gen_exit_count;

/* Keep the target, for the previous branch target in SPE's next record. */
ExitConsumer gen_exit_track_target;

/* Tell SPE the outcome of the branch that is being sampled. */
ExitConsumer gen_exit_sample;

/* The address of the branch instruction, in A64 only. Do not write to it. */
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

/*
 * The clock once the branch has retired. Needs PROFILE_TB_COUNT. Consumers
 * share the temporary, so do not write to it.
 */
static inline TCGv_i64 exit_clock(DisasContext *s, TBExit *exit)
{
    if (!exit->clock) {
        exit->clock = clock_gen_read(&s->profile.clock, exit->retired);
    }
    return exit->clock;
}

/* The cycles once the branch has retired: the clock plus any stalls */
static inline TCGv_i64 exit_cycles(DisasContext *s, TBExit *exit)
{
    TCGv_ptr core;
    TCGv_i64 cycles;

    if (!s->profile.models_memory) {
        return exit_clock(s, exit);
    }
    core = tcg_temp_new_ptr();
    cycles = tcg_temp_new_i64();
    gen_load_core(core);
    tcg_gen_ld_i64(cycles, core, offsetof(ProfileCore, total[EVENT_STALL]));
    tcg_gen_add_i64(cycles, cycles, exit_clock(s, exit));
    return cycles;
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
 * End the TB after this branch, for a consumer whose helper may lower the
 * clock's limit. Only the next TB's entry would notice the new limit.
 */
static inline void exit_ends_tb(DisasContext *s, const TBExit *exit)
{
    if (exit->place == EXIT_PASSED) {
        profile_stop_after_insn(s);
    }
}

#endif
