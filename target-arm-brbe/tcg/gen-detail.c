/*
 * Generated code that counts details, the finer kinds of instruction
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"

TCGv_i32 gen_if_exclusive_failed(DisasContext *s, uint32_t failed,
                                 uint32_t passed)
{
    TCGv_i32 result = tcg_temp_new_i32();
    TCGv_i64 mark = tcg_temp_new_i64();

    tcg_gen_ld_i64(mark, tcg_env, FAILED_EXCLUSIVE(s));
    tcg_gen_extrl_i64_i32(result, mark);
    tcg_gen_movcond_i32(TCG_COND_TSTNE, result,
                        result, tcg_constant_i32(EXCLUSIVE_FAILED),
                        tcg_constant_i32(failed), tcg_constant_i32(passed));
    return result;
}

static void gen_count(uint32_t details)
{
    if (details) {
        gen_helper_profile_count_details(tcg_env, tcg_constant_i32(details));
    }
}

void gen_profile_details(DisasContext *s, uint32_t details)
{
    if (details & BIT(DETAIL_STORE_EXCLUSIVE)) {
        /* RC_ST_SPEC counts writes, and a failed store-exclusive makes none. */
        gen_helper_profile_count_details(tcg_env, gen_if_exclusive_failed(
            s, (details & ~BIT(DETAIL_RELEASE)) | BIT(DETAIL_EXCLUSIVE_FAILED),
            details | BIT(DETAIL_EXCLUSIVE_PASSED)));
    } else {
        gen_count(details);
    }
    /* End the TB, since only the next TB's entry acts on an overflow. */
    if (details) {
        profile_stop_after_insn(s);
    }
}

void gen_profile_branch_details(BranchKind kind)
{
    gen_count((branch_is_direct(kind) ? 0 : BIT(DETAIL_INDIRECT_BRANCH)) |
              (kind == BRANCH_RETURN ? BIT(DETAIL_RETURN) : 0));
}

void gen_profile_access_details(uint32_t traits)
{
    gen_count((traits & INSN_LOAD ? BIT(DETAIL_LOAD) : 0) |
              (traits & INSN_STORE ? BIT(DETAIL_STORE) : 0) |
              (traits & INSN_MEMORY ? BIT(DETAIL_LOAD_OR_STORE) : 0));
}
