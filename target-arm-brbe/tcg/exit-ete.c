/*
 * At an exit: an entry in the trace unit's log
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "../ete/log.h"

/* ETEBranch.tag for an indirect branch at @source, which this overwrites */
static TCGv_i32 gen_indirect_tag(TCGv_i32 source)
{
    tcg_gen_shli_i32(source, source, ETE_TAG_SOURCE_SHIFT);
    tcg_gen_ori_i32(source, source, ETE_TAG_INDIRECT | ETE_TAG_TAKEN);
    return source;
}

/* How far the arm of a direct branch leads, or one that is not taken */
static int64_t distance(DisasContext *s, const TBExit *exit)
{
    return exit->taken ? exit->offset :
           s->aarch64 ? 4 : s->base.pc_next - s->pc_curr;
}

static bool is_indirect(const TBExit *exit)
{
    return exit->taken && !branch_is_direct(exit->kind);
}

/* In AArch32: a new temporary with the address @offset from the instruction */
static TCGv_i32 gen_aarch32_address(DisasContext *s, int64_t offset)
{
    TCGv_i32 address = tcg_temp_new_i32();

    tcg_gen_addi_i32(address, s->profile.first_pc,
                     s->pc_curr - s->base.pc_first + offset);
    return address;
}

/* In AArch32: ETEBranch.target. The branch has set PSTATE.T already. */
static TCGv_i64 gen_aarch32_target(DisasContext *s, const TBExit *exit)
{
    TCGv_i32 address = tcg_temp_new_i32();
    TCGv_i64 target = tcg_temp_new_i64();

    tcg_gen_ld8u_i32(address, tcg_env, offsetof(CPUARMState, thumb));
    tcg_gen_or_i32(address, address, is_indirect(exit) ? exit->r15 :
                   gen_aarch32_address(s, distance(s, exit)));
    tcg_gen_extu_i32_i64(target, address);
    return target;
}

static TCGv_i32 gen_tag(DisasContext *s, const TBExit *exit)
{
    TCGv_i32 source;

    if (!is_indirect(exit)) {
        return tcg_constant_i32(ete_direct_tag(exit->taken, distance(s, exit)));
    }
    if (!s->aarch64) {
        return gen_indirect_tag(gen_aarch32_address(s, 0));
    }
    source = tcg_temp_new_i32();
    tcg_gen_extrl_i64_i32(source, exit->source);
    return gen_indirect_tag(source);
}

/* This needs no test for room: the plan's limit keeps the pointer in bounds. */
void gen_exit_ete(DisasContext *s, TBExit *exit)
{
    TCGv_ptr next = tcg_temp_new_ptr();

    tcg_gen_ld_ptr(next, tcg_env, PROFILE_OFFSET(ete.next));
    tcg_gen_st_i64(s->aarch64 ? exit->next_pc : gen_aarch32_target(s, exit),
                   next, offsetof(ETEBranch, target));
    tcg_gen_st_i32(gen_tag(s, exit), next, offsetof(ETEBranch, tag));
    if (s->profile.flags & PROFILE_TB_COUNT) {
        tcg_gen_st32_i64(exit_cycles(s, exit), next,
                         offsetof(ETEBranch, cycles));
    }
    tcg_gen_addi_ptr(next, next, sizeof(ETEBranch));
    tcg_gen_st_ptr(next, tcg_env, PROFILE_OFFSET(ete.next));
}
