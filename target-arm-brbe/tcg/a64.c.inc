/*
 * Profiling hooks of the A64 translator, which includes this file
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "../operation.h"

static inline bool use_goto_tb(DisasContext *s, uint64_t dest);
static void gen_goto_tb(DisasContext *s, unsigned tb_slot_idx, int64_t diff);

static void profile_init_disas(DisasContext *s, ARMCPU *cpu)
{
    s->profile.flags = EX_TBFLAG_ANY(arm_tbflags_from_tb(s->base.tb), PROFILE);
    s->profile.check_isb = cpu->profile.prop[PROP_BRBE_CHECK];
}

static void gen_direct_arm(DisasContext *s, unsigned tb_slot,
                           BranchKind kind, bool taken, int64_t offset)
{
    int64_t diff = taken ? offset : 4;

    if (profiling(s)) {
        gen_a64_update_pc(s, diff);
        gen_profile_branch(s, &(ProfileBranch) {
            .kind = kind, .taken = taken, .offset = offset, .next_pc = cpu_pc,
        });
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

static void gen_sample_address(DisasContext *s, TCGv_i64 address)
{
    if (profiling(s)) {
        gen_profile_data_address(s, address);
    }
}

static void gen_note_isb(DisasContext *s)
{
    if (s->profile.check_isb) {
        tcg_gen_st_i32(tcg_constant_i32(0), tcg_env,
                       PROFILE_OFFSET(check.unsynchronised));
    }
}

static void gen_profile_insn_start(DisasContext *s)
{
    /* Their helpers work out the addresses; report the destination. */
    if (profiling(s) && a64_is_memcpy_or_memset(s->insn)) {
        gen_profile_data_address(s, cpu_reg(s, extract32(s->insn, 0, 5)));
    }
}

static void gen_profile_insn_end(DisasContext *s)
{
    if (!profiling(s) || s->base.is_jmp == DISAS_NORETURN) {
        return;
    }
#ifndef CONFIG_USER_ONLY
    if (s->profile.branch_op) {
        gen_profile_cached_jump(s, cpu_pc);
    } else if (s->profile.flags &
               (PROFILE_TB_MEMORY_EVENTS | PROFILE_TB_SAMPLE)) {
        unsigned operation = a64_operation(s->insn);
        bool is_prefetch = (operation & OP_MEMORY) &&
                           !profile_emitted_accesses(s) &&
                           !profile_emitted_call(s);

        gen_profile_operation(s, is_prefetch ? 0 : operation);
    }
#endif
}
