/*
 * At an exit: a record in the branch history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "../history/record.h"

/* This needs no test for room: the plan's limit keeps the pointer in bounds. */
void gen_exit_history(DisasContext *s, TBExit *exit)
{
    TCGv_ptr next = tcg_temp_new_ptr();
    TCGv_i64 info = tcg_temp_new_i64();

    tcg_gen_ld_ptr(next, tcg_env, PROFILE_OFFSET(history.next));
    tcg_gen_shli_i64(info, exit_clock(s, exit), HISTORY_INSNS_SHIFT);
    tcg_gen_ori_i64(info, info, history_tag((HistoryKind)exit->kind,
                                            s->current_el, s->current_el));
    tcg_gen_st_i64(exit_source(exit), next, offsetof(HistoryRecord, source));
    tcg_gen_st_i64(exit->next_pc, next, offsetof(HistoryRecord, target));
    tcg_gen_st_i64(info, next, offsetof(HistoryRecord, info));
    tcg_gen_addi_ptr(next, next, sizeof(HistoryRecord));
    tcg_gen_st_ptr(next, tcg_env, PROFILE_OFFSET(history.next));
}
