/*
 * The hooks of the A64 translator, which includes this file
 *
 * Only here do the code that measures (tcg/) and the speed-ups (speed/) meet.
 * User-mode builds link neither. Functions that such a build never calls are
 * inline, so that the compiler drops them even without optimisation.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "host/host.h"
#include "isa/classify.h"
#include "speed/system.c.inc"

static inline bool use_goto_tb(DisasContext *s, uint64_t dest);
/* After each instruction; see speed/flags.c.inc. Needs is_on. */
static inline void gen_flags_for_insn(DisasContext *s);

/* An arm of the direct branch by @offset that is being translated */
static TBExit direct_exit(DisasContext *s, BranchKind kind, bool taken,
                          int64_t offset)
{
    return (TBExit) {
        .place = EXIT_AT_END, .retired = s->base.num_insns,
        .kind = kind, .taken = taken, .offset = offset, .next_pc = cpu_pc,
        .sp = cpu_X[31],
    };
}

/*
 * Leave a long block for the instruction @diff bytes from this one, after a
 * branch of this @kind.
 */
static inline void gen_leave_long_block(DisasContext *s, int64_t diff,
                                        BranchKind kind)
{
    bool is_near = use_goto_tb(s, s->pc_curr + diff);
    int tb_slot = is_near ? long_block_take_slot(s) : -1;

    if (tb_slot >= 0) {
        gen_goto_tb(s, tb_slot, diff);
        return;
    }
    gen_a64_update_pc(s, diff);
    s->base.is_jmp = DISAS_NORETURN;
    if (speed_up(s, jumps_inline)) {
        if (!is_near && gen_speed_far_link(s, cpu_pc, kind)) {
            return;
        }
        gen_speed_cached_jump(s, cpu_pc, kind);
    }
    tcg_gen_lookup_and_goto_ptr();
}

/* In a call that leaves its TB, once X30 is set */
static inline void gen_note_call(DisasContext *s)
{
    if (speed_up(s, is_long) && speed_up(s, jumps_inline)) {
        gen_speed_push_return(s, cpu_X[30], s->pc_curr + 4);
    }
}

/* Leave the TB by one arm of a direct branch. @tb_slot is for chaining. */
static void gen_direct_exit(DisasContext *s, unsigned tb_slot, TBExit exit)
{
    int64_t diff = exit.taken ? exit.offset : 4;

    if (profiling(s)) {
        gen_a64_update_pc(s, diff);
        gen_profile_exit(s, exit);
    }
    if (exit.kind == BRANCH_DIRECT_CALL) {
        /* BL stores to the guarded control stack. */
        if (profiling(s)) {
            gen_profile_a64_access(s);
        }
        gen_note_call(s);
    }
    if (speed_up(s, is_long) &&
        (exit.place == EXIT_AT_SIDE || !use_goto_tb(s, s->pc_curr + diff))) {
        gen_leave_long_block(s, diff, exit.kind);
    } else {
        gen_goto_tb(s, tb_slot, diff);
    }
}

/*
 * Try to go on with a long block past the arm @exit, which leads @distance
 * bytes from its branch. Returns false, with no code generated, if not.
 */
static inline bool gen_pass_branch(DisasContext *s, TBExit exit,
                                   int64_t distance)
{
    bool is_call = exit.kind == BRANCH_DIRECT_CALL;

    if (!speed_may_go_on(s, distance, is_call)) {
        return false;
    }
    if (exit.kind == BRANCH_RETURN || profiling(s)) {
        exit.next_pc = tcg_temp_new_i64();
        gen_pc_plus_diff(s, exit.next_pc, distance);
    }
    if (exit.kind == BRANCH_RETURN) {
        tcg_gen_brcond_i64(TCG_COND_NE, cpu_X[30], exit.next_pc,
                           speed_retry_label(s));
        exit.source = tcg_temp_new_i64();
        gen_pc_plus_diff(s, exit.source, 0);
    }
    if (profiling(s)) {
        exit.place = EXIT_PASSED;
        gen_profile_exit(s, exit);
    }
    speed_go_on(s, distance, is_call);
    return true;
}

/* The only arm of a direct branch, or the one that a long block follows */
static void gen_main_arm(DisasContext *s, TBExit exit)
{
    if (!speed_up(s, is_long) ||
        !gen_pass_branch(s, exit, exit.taken ? exit.offset : 4)) {
        gen_direct_exit(s, 0, exit);
    }
}

/* B, BL, and B.cond with a condition that always holds */
static void gen_branch(DisasContext *s, BranchKind kind, int64_t offset)
{
    gen_main_arm(s, direct_exit(s, kind, true, offset));
}

/* Both arms of a conditional branch, whose test jumps to @taken */
static void gen_conditional_branch(DisasContext *s, DisasLabel taken,
                                   int64_t offset)
{
    TBExit exit = direct_exit(s, BRANCH_CONDITIONAL, false, offset);

    if (speed_up(s, is_long)) {
        exit.taken = speed_split_branch(s, taken.label, offset);
        gen_main_arm(s, exit);
        return;
    }
    gen_direct_exit(s, 0, exit);
    set_disas_label(s, taken);
    if (speed_up(s, counted)) {
        gen_speed_count_taken(s);
    }
    exit.taken = true;
    gen_direct_exit(s, 1, exit);
}

static inline void gen_side_exit(DisasContext *s, const SideExit *side)
{
    TBExit exit = direct_exit(s, BRANCH_CONDITIONAL, side->taken, side->offset);

    if (side->kind == SIDE_BRANCH) {
        exit.place = EXIT_AT_SIDE;
        exit.retired = side->retired;
        gen_direct_exit(s, 0, exit);
        return;
    }
    if (profiling(s)) {
        gen_profile_leave_early(s, side->retired);
    }
    if (side->kind == SIDE_RESUME) {
        gen_leave_long_block(s, 0, BRANCH_DIRECT);
    } else {
        gen_a64_update_pc(s, 0);
        gen_speed_retry(s);
    }
}

/* A RET to a BL that the long block has followed. Returns false if not. */
static inline bool gen_known_return(DisasContext *s)
{
    const uint32_t ret = 0xd65f03c0;
    int64_t distance = s->insn == ret ? speed_pop_return(s) : 0;

    return distance && gen_pass_branch(s, (TBExit) {
        .retired = s->base.num_insns, .kind = BRANCH_RETURN, .taken = true,
        .offset = distance, .sp = cpu_X[31],
    }, distance);
}

/* Before QEMU's decoder: whether a speed-up has done the instruction */
static bool gen_short_cut(DisasContext *s)
{
    if (speed_up(s, is_long)) {
        speed_begin_insn(s);
        if (gen_known_return(s) || gen_speed_pauth(s, cpu_X)) {
            return true;
        }
    }
    return gen_system_short_cut(s) ||
           (speed_up(s, uses_host_vectors) &&
            host_translate(s, disas_a64, s->profile.models_memory));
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
            .sp = cpu_X[31],
        });
        /* Calls and returns use the guarded control stack. */
        gen_profile_a64_access(s);
    }
    if (kind == BRANCH_INDIRECT_CALL) {
        gen_note_call(s);
    }
    if (speed_up(s, jumps_inline) && kind == BRANCH_RETURN) {
        gen_speed_return(s, cpu_pc);
    } else if (speed_up(s, jumps_inline) && speed_up(s, is_long)) {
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
    if (reports_isb(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_isb(s, cpu_pc);
        s->base.is_jmp = DISAS_UPDATE_NOCHAIN;
    } else {
        gen_goto_tb(s, 0, 4);
    }
}

/* After an instruction that is not a branch, and has not left the TB */
static inline void gen_measure_insn(DisasContext *s)
{
    /* Count details first, since the buffers' helpers below may plan anew. */
    if (counts_details(s)) {
        gen_profile_details(s, a64_classify(s->insn, false).details);
    }
    if (profile_buffers_follow(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_buffers_follow(s);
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
    if (speed_up(s, is_on)) {
        gen_flags_for_insn(s);
    }
    if (speed_up(s, is_long) && speed_end_insn(s)) {
        return;
    }
    if (s->base.is_jmp == DISAS_JUMP) {
        if (profiling(s) || speed_up(s, jumps_inline)) {
            gen_indirect_exit(s);
        }
    } else if (profiling(s) && s->base.is_jmp != DISAS_NORETURN) {
        gen_measure_insn(s);
    }
    /* A long block's max_insns does not stop it at the page's end. */
    if (speed_up(s, is_long) && s->base.is_jmp == DISAS_NEXT &&
        !translator_is_same_page(&s->base, s->base.pc_next)) {
        gen_leave_long_block(s, 4, BRANCH_DIRECT);
    }
}

/* From aarch64_tr_tb_stop(), once the TB's main path is whole */
static void gen_tb_end_hook(DisasContext *s)
{
    const SideExit *side;

    if (speed_up(s, is_long)) {
        speed_end_main_path(s);
        speed_share_tlb_look_ups(s);
        while ((side = gen_speed_side_exit(s))) {
            gen_side_exit(s, side);
        }
    }
    profile_tb_end(s);
}

/* TranslatorOps.disas_log: QEMU would list one run of consecutive addresses. */
static bool log_long_block(const DisasContextBase *db, CPUState *cpu, FILE *log)
{
    const DisasContext *s = container_of(db, DisasContext, base);

    if (speed_up(s, is_long)) {
        speed_log_path(s, cpu, log);
        return true;
    }
    return false;
}
