/*
 * At an exit: what SPE's records say of branches
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "helper.h"

void gen_exit_track_target(DisasContext *s, TBExit *exit)
{
    TCGv_i64 marked = tcg_temp_new_i64();

    /* Bit 0 tells a branch to address 0 from no branch. */
    tcg_gen_ori_i64(marked, exit->next_pc, 1);
    tcg_gen_st_i64(marked, tcg_env, PROFILE_OFFSET(spe.last_target));
}

void gen_exit_sample(DisasContext *s, TBExit *exit)
{
    gen_helper_spe_branch(tcg_env, tcg_constant_i32(exit->taken),
                          exit_with_miss(exit, 0, 0));
}
