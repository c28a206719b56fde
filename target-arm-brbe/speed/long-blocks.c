/*
 * TBs that go on past conditional branches
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The main path runs straight through each branch that is not taken. Each
 * taken arm is a side exit, whose code comes after the main path:
 *
 *     i1  i2  b.cond  i4  cbz  i6  ret
 *                |         |
 *                |         +-- side exit: 5 of 7 have retired
 *                +------------ side exit: 3 of 7
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"

bool speed_defer_taken_arm(DisasContext *s, TCGLabel *taken, int64_t offset)
{
    SideExit *side;

    if (s->base.num_insns == s->base.max_insns) {
        return false;
    }
    side = tcg_malloc(sizeof(*side));
    *side = (SideExit) {
        .next = s->speed.side_exits, .label = taken, .offset = offset,
        .retired = s->base.num_insns,
        .pc_curr = s->pc_curr, .pc_save = s->pc_save,
    };
    s->speed.side_exits = side;
    s->speed.side_exits_left--;
    return true;
}

/* Refund @unretired to QEMU's icount, which took the TB's length on entry. */
static void gen_return_icount(unsigned unretired)
{
    TCGv_i32 budget = tcg_temp_new_i32();

    tcg_gen_ld16u_i32(budget, tcg_env, CPU_OFFSET(neg.icount_decr.u16.low));
    tcg_gen_addi_i32(budget, budget, unretired);
    tcg_gen_st16_i32(budget, tcg_env, CPU_OFFSET(neg.icount_decr.u16.low));
}

const SideExit *gen_speed_side_exit(DisasContext *s)
{
    const SideExit *side = s->speed.side_exits;

    s->speed.side_exits = side->next;
    gen_set_label(side->label);
    s->pc_curr = side->pc_curr;
    s->pc_save = side->pc_save;
    /* Every direct branch clears PSTATE.BTYPE. */
    s->btype = 0;
    if (tb_cflags(s->base.tb) & CF_USE_ICOUNT) {
        gen_return_icount(s->base.num_insns - side->retired);
    }
    return side;
}
