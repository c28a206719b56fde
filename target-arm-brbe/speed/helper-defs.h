/*
 * The helpers that the speed-ups call
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

DEF_HELPER_FLAGS_1(speed_trace_jump, TCG_CALL_NO_RWG, void, i32)
