/*
 * In a long block: inline use of the memory model's memos of lines
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_MEMO_H
#define TARGET_ARM_BRBE_TCG_GEN_MEMO_H

/* What the fetches of one TB share */
typedef struct PageMemos {
    TCGv_i64 address;
    TCGv_ptr memos;
    TCGv_i64 time;
    bool is_unmarked;           /* no fetch has marked the TLB entry as used */
} PageMemos;

/* Here and below, @op is a MEMORY_OP. The instruction must be done. */
void gen_memo_access(DisasContext *s, TCGv_i64 address, uint32_t op);

/* Once the TB is whole, ahead of its first instruction */
PageMemos gen_memo_tb_start(DisasContext *s);

void gen_memo_fetch(PageMemos *page, uint32_t op);

/* Ahead of an instruction: leave the TB if a stall has lowered the limit. */
void gen_leave_if_overdrawn(void);

#endif
