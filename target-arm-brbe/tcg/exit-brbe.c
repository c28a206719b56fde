/*
 * At an exit: a record in BRBE's ring
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "consumers.h"
#include "../brbe/ring.h"

#define SLOT_OFFSET(field) PROFILE_OFFSET(brbe.slot[0].field)

/* Advance the ring's head. Returns the base of the new slot's SLOT_OFFSET(). */
static TCGv_ptr gen_take_slot(void)
{
    TCGv_i64 head = tcg_temp_new_i64();
    TCGv_i64 next = tcg_temp_new_i64();
    TCGv_ptr slot = tcg_temp_new_ptr();

    tcg_gen_ld_i64(head, tcg_env, PROFILE_OFFSET(brbe.head));
    tcg_gen_addi_i64(next, head, sizeof(BRBESlot));
    tcg_gen_st_i64(next, tcg_env, PROFILE_OFFSET(brbe.head));
    tcg_gen_andi_i64(head, head, RING_HEAD_MASK);
    tcg_gen_trunc_i64_ptr(slot, head);
    tcg_gen_add_ptr(slot, slot, tcg_env);
    return slot;
}

void gen_exit_brbe(DisasContext *s, TBExit *exit)
{
    uint32_t tag = ring_tag(exit->kind, s->current_el, exit->offset);
    TCGv_ptr slot;

    if (!(s->profile.flags & BRBE_TB_RECORD(BIT(exit->kind)))) {
        return;
    }
    exit->is_recorded = true;
    slot = gen_take_slot();
    if (s->profile.flags & PROFILE_TB_COUNT) {
        tcg_gen_st_i64(exit_cycles(s, exit), slot, SLOT_OFFSET(stamp));
    }
    /* A direct branch's tag has its offset, which gives the source. */
    if (!branch_is_direct(exit->kind)) {
        tcg_gen_st_i64(exit->source, slot, SLOT_OFFSET(source));
    }
    tcg_gen_st_i64(exit->next_pc, slot, SLOT_OFFSET(target));
    tcg_gen_st_i32(exit_with_miss(exit, tag, SLOT_TAG_MISS_SHIFT),
                   slot, SLOT_OFFSET(tag));
}
