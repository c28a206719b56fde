/*
 * The helpers that the speed-ups call
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

DEF_HELPER_FLAGS_1(speed_trace_jump, TCG_CALL_NO_RWG, void, i32)
DEF_HELPER_FLAGS_4(speed_signature, TCG_CALL_NO_RWG_SE, i64, i64, i64, i64, i64)
DEF_HELPER_1(speed_store_flags, void, env)
DEF_HELPER_FLAGS_2(speed_note_page, TCG_CALL_NO_WG, cptr, env, i32)
DEF_HELPER_FLAGS_1(speed_return, TCG_CALL_NO_WG, cptr, env)
