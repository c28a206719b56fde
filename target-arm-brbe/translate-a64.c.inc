/*
 * The hooks of the A64 translator, which includes this file
 *
 * Only here do the code that measures (tcg/) and the speed-ups (speed/) meet.
 * User-mode builds link neither. Functions that such a build never calls are
 * inline, so that the compiler drops them even without optimisation.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "isa/classify.h"
#include "speed/system.c.inc"

static inline bool use_goto_tb(DisasContext *s, uint64_t dest);

/* An arm of the direct branch by @offset that is being translated */
static TBExit direct_exit(DisasContext *s, BranchKind kind, bool taken,
                          int64_t offset)
{
    return (TBExit) {
        .place = EXIT_AT_END, .retired = s->base.num_insns,
        .kind = kind, .taken = taken, .offset = offset, .next_pc = cpu_pc,
    };
}

/* End the TB with one arm of a direct branch, chained through @tb_slot. */
static void gen_direct_exit(DisasContext *s, unsigned tb_slot, TBExit exit)
{
    int64_t diff = exit.taken ? exit.offset : 4;

    if (profiling(s)) {
        gen_a64_update_pc(s, diff);
        gen_profile_exit(s, exit);
        /* BL stores to the guarded control stack. */
        gen_profile_a64_access(s);
    }
    if (speed_up(s, jumps_inline) && !use_goto_tb(s, s->pc_curr + diff)) {
        gen_a64_update_pc(s, diff);
        gen_speed_cached_jump(s, cpu_pc, exit.kind);
    }
    gen_goto_tb(s, tb_slot, diff);
}

/* B, BL, and B.cond with a condition that always holds */
static void gen_branch(DisasContext *s, BranchKind kind, int64_t offset)
{
    gen_direct_exit(s, 0, direct_exit(s, kind, true, offset));
}

/* Both arms of a conditional branch, whose test jumps to @taken */
static void gen_conditional_branch(DisasContext *s, DisasLabel taken,
                                   int64_t offset)
{
    TBExit not_taken = direct_exit(s, BRANCH_CONDITIONAL, false, offset);

    if (!speed_up(s, side_exits_left) ||
        !speed_defer_taken_arm(s, taken.label, offset)) {
        gen_direct_exit(s, 0, not_taken);
        set_disas_label(s, taken);
        gen_direct_exit(s, 1, direct_exit(s, BRANCH_CONDITIONAL, true, offset));
    } else if (profiling(s)) {
        not_taken.place = EXIT_PASSED;
        not_taken.next_pc = tcg_temp_new_i64();
        gen_pc_plus_diff(s, not_taken.next_pc, 4);
        gen_profile_exit(s, not_taken);
    }
}

/*
 * Generate one side exit. The main path may use both of the TB's chain slots,
 * so a side exit looks the next TB up.
 */
static inline void gen_side_exit(DisasContext *s)
{
    const SideExit *side = gen_speed_side_exit(s);
    TBExit exit = direct_exit(s, BRANCH_CONDITIONAL, true, side->offset);

    gen_a64_update_pc(s, side->offset);
    if (profiling(s)) {
        exit.place = EXIT_AT_SIDE;
        exit.retired = side->retired;
        gen_profile_exit(s, exit);
    }
    if (speed_up(s, jumps_inline)) {
        gen_speed_cached_jump(s, cpu_pc, exit.kind);
    }
    tcg_gen_lookup_and_goto_ptr();
}

/*
 * Every indirect branch but ERET comes here, just before gen_a64_set_pc() loses
 * track of where the instruction is. gen_insn_end() does the rest.
 */
static void gen_begin_indirect_branch(DisasContext *s)
{
    if (profiling(s)) {
        s->profile.branch_source = tcg_temp_new_i64();
        gen_pc_plus_diff(s, s->profile.branch_source, 0);
    }
}

/*
 * After an indirect branch has set the PC: measure it, and try the jump cache.
 */
static inline void gen_indirect_exit(DisasContext *s)
{
    BranchKind kind = a64_classify(s->insn, false).branch.kind;

    if (profiling(s)) {
        gen_profile_exit(s, (TBExit) {
            .place = EXIT_AT_END, .retired = s->base.num_insns,
            .kind = kind, .taken = true,
            .source = s->profile.branch_source, .next_pc = cpu_pc,
        });
        /* Calls and returns use the guarded control stack. */
        gen_profile_a64_access(s);
    }
    if (speed_up(s, jumps_inline)) {
        gen_speed_cached_jump(s, cpu_pc, kind);
    }
}

/*
 * Before an ERET's helper: update the PC, which becomes the transfer's source.
 */
static inline void gen_keep_eret_source(DisasContext *s)
{
    if (profiling(s)) {
        gen_a64_update_pc(s, 0);
    }
}

/* On each path through a store-exclusive; @failed is its status result. */
static void gen_note_store_exclusive(DisasContext *s, TCGv_i64 address,
                                     TCGv_i64 failed)
{
    if (profiling(s)) {
        gen_profile_store_exclusive(s, address, failed);
    }
}

/* In handle_sys(), before an access that FEAT_NV2 sends to memory */
static void gen_note_vncr_access(DisasContext *s, TCGv_i64 address,
                                 bool is_read)
{
    if (profiling(s)) {
        gen_profile_vncr_access(s, address, is_read);
    }
}

/* In handle_sys(), before the code for any system instruction */
static void gen_note_system_access(DisasContext *s)
{
    if (tracks_barriers(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_system_access(s);
    }
}

/* End the TB after an ISB, without chaining if the ISB may change the plan. */
static void gen_after_isb(DisasContext *s)
{
    if (counts_details(s)) {
        gen_profile_details(s, BIT(DETAIL_ISB));
    }
    if (tracks_barriers(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_isb();
        s->base.is_jmp = DISAS_UPDATE_NOCHAIN;
    } else {
        gen_goto_tb(s, 0, 4);
    }
}

/* After an instruction that is not a branch, and has not left the TB */
static inline void gen_measure_insn(DisasContext *s)
{
    /* Count details first, since SPE's helpers below may plan anew. */
    if (counts_details(s)) {
        gen_profile_details(s, a64_classify(s->insn, false).details);
    }
    if (profile_spe_follows(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_spe_follow(s);
        if (s->base.is_jmp == DISAS_NEXT || s->base.is_jmp == DISAS_TOO_MANY) {
            s->base.is_jmp = DISAS_UPDATE_NOCHAIN;
        }
    }
    if (s->profile.models_memory) {
        gen_memory_a64_system(s, cpu_reg(s, extract32(s->insn, 0, 5)));
    }
    /* The swap comes before the memory model, which may leave the TB. */
    gen_profile_swap(s, cpu_X);
    gen_profile_a64_access(s);
    gen_profile_site(s);
}

/* From aarch64_tr_translate_insn(), after each instruction */
static void gen_insn_end(DisasContext *s)
{
    if (s->base.is_jmp == DISAS_JUMP) {
        if (profiling(s) || speed_up(s, jumps_inline)) {
            gen_indirect_exit(s);
        }
    } else if (profiling(s) && s->base.is_jmp != DISAS_NORETURN) {
        gen_measure_insn(s);
    }
}

/* From aarch64_tr_tb_stop(), once the TB's main path is whole */
static void gen_tb_end_hook(DisasContext *s)
{
    while (speed_up(s, side_exits)) {
        gen_side_exit(s);
    }
    profile_tb_end(s);
}
