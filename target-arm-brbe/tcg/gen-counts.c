/*
 * Generated code for the code counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "exec/target_page.h"
#include "tcg/tcg-temp-internal.h"
#include "consumers.h"
#include "gen-counts.h"
#include "helper.h"
#include "../counts/blocks.h"
#include "../counts/calls.h"
#include "../counts/pages.h"
#include "../counts/state.h"
#include "../isa/classify.h"

typedef struct CountsDisas {
    const CountedPage *page;
    bool follows_calls;
    /* The ops that wait for the block, which is known only at the TB's end */
    TCGOp *store_block;
    unsigned counter_count;
    unsigned last_branch;       /* TBExit.retired of the main path's latest */
    DECLARE_BITMAP(takes_branch, TCG_MAX_INSNS);
    struct {
        TCGOp *load, *store;
    } counters[1 + BLOCK_MAX_EXITS];
    BlockExit exits[BLOCK_MAX_EXITS];
} CountsDisas;

static uint32_t site_at(DisasContext *s, uint64_t pc)
{
    return s->aarch64 ? site_of(s->profile.counts->page->number,
                                (pc & ~TARGET_PAGE_MASK) / 4) : SITE_AARCH32;
}

/* Add 1 to the block's next counter. */
static void gen_count(CountsDisas *c)
{
    TCGv_ptr counters = tcg_temp_ebb_new_ptr();
    TCGv_i64 count = tcg_temp_ebb_new_i64();

    assert(c->counter_count < ARRAY_SIZE(c->counters));
    tcg_gen_ld_ptr(counters, tcg_env, PROFILE_OFFSET(counts.counters));
    tcg_gen_ld_i64(count, counters, 0);
    c->counters[c->counter_count].load = tcg_last_op();
    tcg_gen_addi_i64(count, count, 1);
    tcg_gen_st_i64(count, counters, 0);
    c->counters[c->counter_count++].store = tcg_last_op();
    tcg_temp_free_ptr(counters);
    tcg_temp_free_i64(count);
}

static void gen_count_exit(CountsDisas *c, BlockExit exit)
{
    gen_count(c);
    c->exits[c->counter_count - 2] = exit;
}

static void gen_arrive(TCGv_i32 site)
{
    TCGv_i32 arrival = tcg_temp_ebb_new_i32();

    tcg_gen_st_i32(site, tcg_env, PROFILE_OFFSET(counts.site));
    tcg_gen_ld_i32(arrival, tcg_env, PROFILE_OFFSET(counts.arrival));
    tcg_gen_movcond_i32(TCG_COND_EQ, arrival, arrival, tcg_constant_i32(0),
                        site, arrival);
    tcg_gen_st_i32(arrival, tcg_env, PROFILE_OFFSET(counts.arrival));
    tcg_temp_free_i32(arrival);
}

void gen_counts_tb_start(DisasContext *s)
{
    CPUARMState *env = cpu_env(tcg_ctx->cpu);
    CountsDisas *c;

    if (!counts_state(env)) {
        return;
    }
    c = s->profile.counts = tcg_malloc(sizeof(*c));
    memset(c, 0, offsetof(CountsDisas, counters));
    c->follows_calls = counts_state(env)->task;
    c->page = !s->aarch64 ? pages_get(0) :
              pages_find(env, s->base.pc_first, s->base.host_addr[0]);
    tcg_gen_st_i32(tcg_constant_i32(0), tcg_env, PROFILE_OFFSET(counts.block));
    c->store_block = tcg_last_op();
    gen_count(c);
    if (c->follows_calls) {
        gen_arrive(tcg_constant_i32(site_at(s, s->base.pc_first)));
    }
}

/*
 * Whether a B to @target may be a tail call. The unit has no symbols, but a
 * function cannot be entered from the instruction before it.
 */
static bool may_start_function(DisasContext *s, uint64_t target)
{
    enum {
        NOP = 0xd503201f, BTI_C = 0xd503245f, PACIASP = 0xd503233f,
        PACIBSP = 0xd503237f, BRK = 0xd4200000, BRK_MASK = 0xffe0001f,
    };
    const uint32_t *words = s->profile.counts->page->contents.words;
    unsigned word = (target & ~TARGET_PAGE_MASK) / 4;
    uint32_t first, before, traits;

    if (!translator_is_same_page(&s->base, target) || !word) {
        return true;
    }
    first = le32_to_cpu(words[word]);
    before = le32_to_cpu(words[word - 1]);
    traits = a64_classify(before, false).traits;
    return (traits & (INSN_BRANCH | INSN_CONDITIONAL)) == INSN_BRANCH ||
           !before || before == NOP || (before & BRK_MASK) == BRK ||
           first == BTI_C || first == PACIASP || first == PACIBSP;
}

static void gen_follow(DisasContext *s, TBExit *exit)
{
    bool is_br_x30 = exit->kind == BRANCH_INDIRECT &&
                     extract32(s->insn, 5, 5) == 30;
    TCGv_i32 source = tcg_constant_i32(site_at(s, s->pc_curr) |
                                       (is_br_x30 ? CALLS_BY_BR : 0));
    TCGv_i64 now = exit_clock(s, exit);

    if (exit->kind == BRANCH_RETURN || is_br_x30) {
        gen_helper_counts_return(tcg_env, source, now, exit->sp, exit->next_pc);
    } else if (exit->kind == BRANCH_DIRECT || exit->kind == BRANCH_INDIRECT) {
        gen_helper_counts_jump(tcg_env, source, now, exit->sp, exit->next_pc);
    } else {
        TCGv_i64 return_address = tcg_temp_ebb_new_i64();

        tcg_gen_addi_i64(return_address, exit_source(exit), 4);
        gen_helper_counts_call(tcg_env, source, now, exit->sp, return_address);
        tcg_temp_free_i64(return_address);
    }
    if (exit->place == EXIT_PASSED) {
        tcg_gen_st_i32(tcg_constant_i32(site_at(s, s->pc_curr + exit->offset)),
                       tcg_env, PROFILE_OFFSET(counts.arrival));
    }
}

/* A branch's first arm is the main path's, and needs no counter. */
void gen_exit_code_counts(DisasContext *s, TBExit *exit)
{
    CountsDisas *c = s->profile.counts;

    if (!c || !s->aarch64) {
        return;
    }
    if (exit->retired <= c->last_branch) {
        gen_count_exit(c, (BlockExit) { exit->retired, true });
        return;
    }
    c->last_branch = exit->retired;
    if (exit->taken && branch_is_direct(exit->kind)) {
        set_bit(exit->retired - 1, c->takes_branch);
    }
    if (c->follows_calls && exit->kind != BRANCH_CONDITIONAL &&
        (exit->kind != BRANCH_DIRECT ||
         may_start_function(s, s->pc_curr + exit->offset))) {
        gen_follow(s, exit);
    }
}

void gen_counts_leave_early(DisasContext *s, unsigned retired)
{
    gen_count_exit(s->profile.counts, (BlockExit) { retired, false });
}

void gen_counts_tb_end(DisasContext *s)
{
    CountsDisas *c = s->profile.counts;
    QEMU_UNINITIALIZED BlockStep steps[TCG_MAX_INSNS];
    Block shape = {
        .page = c->page->number, .steps = steps,
        .exit_count = c->counter_count - 1, .exits = c->exits,
    };
    const Block *block;

    for (TCGOp *op = c->store_block; op; op = QTAILQ_NEXT(op, link)) {
        uint32_t site;

        if (op->opc != INDEX_op_insn_start) {
            continue;
        }
        site = site_at(s, tcg_get_insn_start_param(op, 0));
        steps[shape.length] = (BlockStep) {
            site_word(site), test_bit(shape.length, c->takes_branch),
        };
        /* Any instruction may stall. */
        if (shape.length++ && c->follows_calls && s->profile.models_memory) {
            tcg_ctx->emit_before_op = QTAILQ_NEXT(op, link);
            tcg_gen_st_i32(tcg_constant_i32(site), tcg_env,
                           PROFILE_OFFSET(counts.site));
            tcg_ctx->emit_before_op = NULL;
        }
    }
    block = blocks_find(&shape);
    tcg_set_insn_param(c->store_block, 0,
                       tcgv_i32_arg(tcg_constant_i32(block->number)));
    for (unsigned i = 0; i < c->counter_count; i++) {
        size_t offset = (block->first_counter + i) * sizeof(uint64_t);

        tcg_set_insn_param(c->counters[i].load, 2, offset);
        tcg_set_insn_param(c->counters[i].store, 2, offset);
    }
}
