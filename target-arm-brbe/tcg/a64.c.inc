/*
 * Profiling hooks of the A64 translator, which includes this file
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "../isa/classify.h"

static inline bool use_goto_tb(DisasContext *s, uint64_t dest);
static void gen_goto_tb(DisasContext *s, unsigned tb_slot_idx, int64_t diff);

#include "a64-system.c.inc"

static void gen_direct_arm(DisasContext *s, unsigned tb_slot,
                           BranchKind kind, bool taken, int64_t offset)
{
    int64_t diff = taken ? offset : 4;

    if (profiling(s)) {
        gen_a64_update_pc(s, diff);
        gen_profile_branch(s, &(ProfileBranch) {
            .kind = kind, .taken = taken, .offset = offset, .next_pc = cpu_pc,
        });
        gen_profile_a64_access(s);
        if (!use_goto_tb(s, s->pc_curr + diff)) {
            gen_profile_cached_jump(s, cpu_pc);
        }
    }
    gen_goto_tb(s, tb_slot, diff);
}

static void gen_branch_always(DisasContext *s, BranchKind kind, int64_t offset)
{
    gen_direct_arm(s, 0, kind, true, offset);
}

static void gen_branch_not_taken(DisasContext *s, int64_t offset)
{
    gen_direct_arm(s, 0, BRANCH_CONDITIONAL, false, offset);
}

static void gen_branch_taken(DisasContext *s, int64_t offset)
{
    gen_direct_arm(s, 1, BRANCH_CONDITIONAL, true, offset);
}

/* Before gen_a64_set_pc() loses track of where the instruction is */
static void gen_keep_branch_source(DisasContext *s)
{
    if (profiling(s)) {
        s->profile.branch.source = tcg_temp_new_i64();
        gen_pc_plus_diff(s, s->profile.branch.source, 0);
    }
}

static void gen_indirect_branch(DisasContext *s, BranchKind kind)
{
    if (profiling(s)) {
        gen_profile_branch(s, &(ProfileBranch) {
            .kind = kind, .taken = true,
            .source = s->profile.branch.source, .next_pc = cpu_pc,
        });
    }
}

static inline void gen_keep_eret_source(DisasContext *s)
{
    if (profiling(s)) {
        gen_a64_update_pc(s, 0);
    }
}

static void gen_note_store_exclusive(DisasContext *s, TCGv_i64 address,
                                     TCGv_i64 failed)
{
    if (profiling(s)) {
        gen_profile_store_exclusive(s, address, failed);
    }
}

static void gen_note_vncr_access(DisasContext *s, TCGv_i64 address,
                                 bool is_read)
{
    if (profiling(s)) {
        gen_profile_vncr_access(s, address, is_read);
    }
}

static void gen_note_system_access(DisasContext *s)
{
    if (tracks_barriers(s)) {
        gen_a64_update_pc(s, 0);
        gen_profile_system_access(s);
    }
}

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

static void gen_profile_insn_end(DisasContext *s)
{
    if (profiling(s) && s->base.is_jmp != DISAS_NORETURN) {
        /* First, since what SPE follows may plan anew */
        if (counts_details(s)) {
            gen_profile_details(s, a64_classify(s->insn, false).details);
        }
        if (profile_spe_follows(s)) {
            gen_a64_update_pc(s, 0);
            gen_profile_spe_follow(s);
            if (s->base.is_jmp == DISAS_NEXT ||
                s->base.is_jmp == DISAS_TOO_MANY) {
                s->base.is_jmp = DISAS_UPDATE_NOCHAIN;
            }
        }
        if (s->profile.models_memory) {
            gen_memory_a64_system(s, cpu_reg(s, extract32(s->insn, 0, 5)));
        }
        /* Before the memory model, which may leave the TB */
        gen_profile_swap(s, cpu_X);
        gen_profile_a64_access(s);
        gen_profile_site(s);
        if (profile_has_branched(s)) {
            gen_profile_cached_jump(s, cpu_pc);
        }
    }
}
