/*
 * The helpers that generated code calls; see helpers.c and memory-helpers.c
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

DEF_HELPER_FLAGS_1(profile_isb, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_1(profile_dsb, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_1(profile_before_regime_write, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_2(profile_after_regime_write, TCG_CALL_NO_WG, void, env, i32)
DEF_HELPER_FLAGS_2(profile_count_branch, TCG_CALL_NO_RWG, void, env, i32)
DEF_HELPER_FLAGS_2(profile_count_access, TCG_CALL_NO_RWG, void, env, i32)
DEF_HELPER_FLAGS_2(profile_count_details, TCG_CALL_NO_RWG, void, env, i32)
DEF_HELPER_FLAGS_4(profile_predict, TCG_CALL_NO_RWG, i32, env, i64, i64, i32)
DEF_HELPER_FLAGS_1(profile_pass_site, TCG_CALL_NO_RWG, void, i32)
DEF_HELPER_FLAGS_2(profile_swapped, TCG_CALL_NO_RWG, void, i64, i64)
DEF_HELPER_FLAGS_5(counts_call, TCG_CALL_NO_RWG, void,
                   env, i64, i64, i64, i64)
DEF_HELPER_FLAGS_5(counts_direct_jump, TCG_CALL_NO_RWG, void,
                   env, i64, i64, i64, i64)
DEF_HELPER_FLAGS_5(counts_indirect_jump, TCG_CALL_NO_RWG, void,
                   env, i64, i64, i64, i64)
DEF_HELPER_FLAGS_5(counts_return, TCG_CALL_NO_RWG, void,
                   env, i64, i64, i64, i64)
DEF_HELPER_FLAGS_1(ete_tsb, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_1(spe_psb, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_2(spe_begin_sample, TCG_CALL_NO_WG, void, env, i32)
DEF_HELPER_FLAGS_3(spe_branch, TCG_CALL_NO_RWG, void, env, i32, i32)
DEF_HELPER_FLAGS_3(spe_vncr_access, TCG_CALL_NO_RWG, void, env, i64, i32)
DEF_HELPER_FLAGS_2(memory_fetch, TCG_CALL_NO_WG, void, env, i32)
DEF_HELPER_FLAGS_3(memory_access, TCG_CALL_NO_WG, void, env, i64, i32)
DEF_HELPER_FLAGS_3(memory_sampled_access, TCG_CALL_NO_WG, void, env, i64, i32)
DEF_HELPER_FLAGS_2(memory_begin_spans, TCG_CALL_NO_WG, void, env, i32)
DEF_HELPER_FLAGS_1(memory_end_spans, TCG_CALL_NO_WG, void, env)
DEF_HELPER_FLAGS_2(memory_branch, TCG_CALL_NO_RWG, void, env, i32)
DEF_HELPER_FLAGS_3(memory_maintain, TCG_CALL_NO_RWG, void, env, i32, i64)
DEF_HELPER_FLAGS_1(memory_change_context, TCG_CALL_NO_RWG, void, env)
