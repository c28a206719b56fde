/*
 * Generated code that predicts, records and counts a branch
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
#include "../brbe/ring.h"
#include "../core/tally.h"
#include "../history/record.h"
#include "../model/predictor.h"

static TCGv_i64 gen_source(const ProfileBranch *b)
{
    TCGv_i64 source;

    if (!branch_is_direct(b->kind)) {
        return b->source;
    }
    source = tcg_temp_new_i64();
    tcg_gen_subi_i64(source, b->next_pc, b->taken ? b->offset : 4);
    return source;
}

static bool is_predicted_by_helper(DisasContext *s, const ProfileBranch *b)
{
    return (s->profile.flags & PREDICTOR_TB_DYNAMIC) && b->kind != BRANCH_DIRECT;
}

static bool is_statically_missed(const ProfileBranch *b)
{
    return b->kind == BRANCH_CONDITIONAL &&
           static_mispredicts(b->offset, b->taken);
}

/* 1 if mispredicted. The static predictor's answer folds to a constant. */
static TCGv_i32 gen_predict(DisasContext *s, const ProfileBranch *b)
{
    TCGv_i32 missed;

    if (!is_predicted_by_helper(s, b)) {
        return tcg_constant_i32(is_statically_missed(b));
    }
    missed = tcg_temp_new_i32();
    if (b->kind == BRANCH_CONDITIONAL) {
        gen_helper_profile_predict_conditional(missed, tcg_env, gen_source(b),
                                               tcg_constant_i32(b->taken));
    } else {
        gen_helper_profile_predict(missed, tcg_env, gen_source(b), b->next_pc,
                                   tcg_constant_i32(b->kind));
    }
    return missed;
}

static TCGv_i32 gen_with_bit(uint32_t value, TCGv_i32 bit, int position)
{
    TCGv_i32 result = tcg_temp_new_i32();

    tcg_gen_shli_i32(result, bit, position);
    tcg_gen_ori_i32(result, result, value);
    return result;
}

#define SLOT_OFFSET(field) PROFILE_OFFSET(brbe.slot[0].field)

static TCGv_i64 gen_read_stalls(void)
{
    TCGv_ptr core = tcg_temp_new_ptr();
    TCGv_i64 stalls = tcg_temp_new_i64();

    tcg_gen_ld_ptr(core, tcg_env,
                   offsetof(ARMCPU, profile) - offsetof(ARMCPU, env));
    tcg_gen_ld_i64(stalls, core, offsetof(ProfileCore, total[EVENT_STALL]));
    return stalls;
}

static void gen_record(DisasContext *s, const ProfileBranch *b, TCGv_i32 missed)
{
    uint32_t tag = ring_tag(b->kind, s->current_el, b->offset);
    TCGv_i64 head = tcg_temp_new_i64();
    TCGv_i64 scratch = tcg_temp_new_i64();
    TCGv_ptr slot = tcg_temp_new_ptr();

    tcg_gen_ld_i64(head, tcg_env, PROFILE_OFFSET(brbe.head));
    tcg_gen_addi_i64(scratch, head, sizeof(BRBESlot));
    tcg_gen_st_i64(scratch, tcg_env, PROFILE_OFFSET(brbe.head));
    tcg_gen_andi_i64(head, head, RING_HEAD_MASK);
    tcg_gen_trunc_i64_ptr(slot, head);
    tcg_gen_add_ptr(slot, slot, tcg_env);

    if (s->profile.flags & PROFILE_TB_COUNT) {
        tcg_gen_ld_i64(scratch, tcg_env, CLOCK_OFFSET(retired));
        if (s->profile.models_memory) {
            tcg_gen_add_i64(scratch, scratch, gen_read_stalls());
        }
        tcg_gen_st_i64(scratch, slot, SLOT_OFFSET(stamp));
    }
    if (!branch_is_direct(b->kind)) {
        tcg_gen_st_i64(b->source, slot, SLOT_OFFSET(source));
    }
    tcg_gen_st_i64(b->next_pc, slot, SLOT_OFFSET(target));
    tcg_gen_st_i32(gen_with_bit(tag, missed, SLOT_TAG_MISS_SHIFT),
                   slot, SLOT_OFFSET(tag));
}

static void gen_history(DisasContext *s, const ProfileBranch *b)
{
    TCGv_ptr next = tcg_temp_new_ptr();
    TCGv_i64 info = tcg_temp_new_i64();

    tcg_gen_ld_ptr(next, tcg_env, PROFILE_OFFSET(history.next));
    tcg_gen_ld_i64(info, tcg_env, CLOCK_OFFSET(retired));
    tcg_gen_shli_i64(info, info, HISTORY_INSNS_SHIFT);
    tcg_gen_ori_i64(info, info, history_tag((HistoryKind)b->kind, s->current_el,
                                            s->current_el));
    tcg_gen_st_i64(gen_source(b), next, offsetof(HistoryRecord, source));
    tcg_gen_st_i64(b->next_pc, next, offsetof(HistoryRecord, target));
    tcg_gen_st_i64(info, next, offsetof(HistoryRecord, info));
    tcg_gen_addi_ptr(next, next, sizeof(HistoryRecord));
    tcg_gen_st_ptr(next, tcg_env, PROFILE_OFFSET(history.next));
}

static void gen_add_to_tally(unsigned word, TCGv_i64 addend)
{
    TCGv_i64 sum = tcg_temp_new_i64();

    tcg_gen_ld_i64(sum, tcg_env, PROFILE_OFFSET(tally[word]));
    tcg_gen_add_i64(sum, sum, addend);
    tcg_gen_st_i64(sum, tcg_env, PROFILE_OFFSET(tally[word]));
}

static void gen_tally(DisasContext *s, const ProfileBranch *b, uint32_t events,
                      TCGv_i32 missed)
{
    if (is_predicted_by_helper(s, b)) {
        TCGv_i64 wide = tcg_temp_new_i64();

        tcg_gen_extu_i32_i64(wide, missed);
        gen_add_to_tally(TALLY_WORD_OF_MISSES, wide);
    } else if (is_statically_missed(b)) {
        events |= BIT(EVENT_BRANCH_MISS);
    }
    for (unsigned word = 0; word < TALLY_WORDS; word++) {
        uint64_t addend = tally_addend(word, events);

        if (addend) {
            gen_add_to_tally(word, tcg_constant_i64(addend));
        }
    }
}

static void gen_count(DisasContext *s, const ProfileBranch *b, TCGv_i32 missed,
                      bool recorded)
{
    uint32_t events = BIT(EVENT_BRANCH) |
        (b->taken ? BIT(EVENT_BRANCH_TAKEN) : 0) |
        (branch_is_direct(b->kind) ? BIT(EVENT_BRANCH_DIRECT) : 0) |
        (b->kind == BRANCH_RETURN && b->taken ? BIT(EVENT_BRANCH_RETURN) : 0) |
        (recorded ? BIT(EVENT_BRANCH_RECORDED) : 0);

    if (s->profile.flags & PROFILE_TB_TALLY) {
        gen_tally(s, b, events, missed);
        return;
    }
    gen_helper_profile_count_branch(
        tcg_env, gen_with_bit(events, missed, EVENT_BRANCH_MISS));
    if (counts_details(s)) {
        gen_profile_branch_details(b->kind);
    }
}

void gen_profile_branch(DisasContext *s, const ProfileBranch *b)
{
    uint32_t flags = s->profile.flags;
    bool recorded = b->taken &&
                    (flags & BRBE_TB_RECORD(BIT(b->kind)));
    TCGv_i32 missed;

    if (!profile_has_branched(s)) {
        s->profile.clock.committed = tcg_last_op();
    }
    s->profile.branch.kind = b->kind;
    missed = gen_predict(s, b);
    if (s->profile.models_memory &&
        (is_predicted_by_helper(s, b) || is_statically_missed(b))) {
        gen_helper_memory_branch(tcg_env, missed);
    }
    if (recorded) {
        gen_record(s, b, missed);
    }
    if ((flags & HISTORY_TB_RECORD) && b->taken) {
        gen_history(s, b);
    }
    if (flags & PROFILE_TB_BRANCH_EVENTS) {
        gen_count(s, b, missed, recorded);
    }
    if ((flags & SPE_TB_TRACK) && b->taken) {
        TCGv_i64 marked = tcg_temp_new_i64();

        /* Bit 0 tells a branch to address 0 from no branch. */
        tcg_gen_ori_i64(marked, b->next_pc, 1);
        tcg_gen_st_i64(marked, tcg_env, PROFILE_OFFSET(spe.last_target));
    }
    if (flags & SPE_TB_SAMPLE) {
        gen_helper_spe_branch(tcg_env, tcg_constant_i32(b->taken), missed);
    }
}
