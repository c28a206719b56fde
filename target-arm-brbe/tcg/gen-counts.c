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
        TCGOp *load, *store;    /* for a cached arc, a move and NULL */
    } counters[1 + BLOCK_MAX_EXITS];
    BlockExit exits[1 + BLOCK_MAX_EXITS];
} CountsDisas;

/* Never SITE_NOWHERE, even once the budget has run out and the page is 0 */
static uint32_t site_at(DisasContext *s, uint64_t pc)
{
    uint32_t page = s->profile.counts->page->number;

    return page ? site_of(page, (pc & ~TARGET_PAGE_MASK) / 4) : SITE_AARCH32;
}

/* The first counter is for the block's entries, and has no @exit. */
static void add_counter(CountsDisas *c, BlockExit exit, TCGOp *load,
                        TCGOp *store)
{
    assert(c->counter_count < ARRAY_SIZE(c->counters));
    c->exits[c->counter_count] = exit;
    c->counters[c->counter_count].load = load;
    c->counters[c->counter_count++].store = store;
}

/* Add 1 to the block's next counter. */
static void gen_count(CountsDisas *c, BlockExit exit)
{
    TCGv_ptr counters = tcg_temp_ebb_new_ptr();
    TCGv_i64 count = tcg_temp_ebb_new_i64();
    TCGOp *load;

    tcg_gen_ld_ptr(counters, tcg_env, PROFILE_OFFSET(counts.counters));
    tcg_gen_ld_i64(count, counters, 0);
    load = tcg_last_op();
    tcg_gen_addi_i64(count, count, 1);
    tcg_gen_st_i64(count, counters, 0);
    add_counter(c, exit, load, tcg_last_op());
    tcg_temp_free_ptr(counters);
    tcg_temp_free_i64(count);
}

static void gen_arrive(TCGv_i32 site)
{
    TCGv_i32 arrival = tcg_temp_ebb_new_i32();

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
    gen_count(c, (BlockExit) {});
    if (c->follows_calls) {
        TCGv_i32 site = tcg_constant_i32(site_at(s, s->base.pc_first));

        tcg_gen_st_i32(site, tcg_env, PROFILE_OFFSET(counts.site));
        gen_arrive(site);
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

/* The branch as frames_count() takes it. The hint outlasts a program's run. */
static TCGv_i64 gen_branch_key(DisasContext *s, const TBExit *exit,
                               CountsKind kind)
{
    uint64_t key = arc_key(kind, site_at(s, s->pc_curr), 0);
    CountsDisas *c = s->profile.counts;
    TCGv_i64 hinted;

    if (exit->kind == BRANCH_RETURN) {
        return tcg_constant_i64(key);
    }
    hinted = tcg_temp_new_i64();
    if (branch_is_direct(exit->kind)) {
        tcg_gen_mov_i64(hinted, tcg_constant_i64(key));
        add_counter(c, (BlockExit) { BLOCK_CACHES_ARC }, tcg_last_op(), NULL);
    } else {
        tcg_gen_andi_i64(hinted, exit->next_pc, 4 * TARGET_PAGE_SIZE - 1);
        tcg_gen_ori_i64(hinted, hinted, key | HINT_IS_ADDRESS);
    }
    return hinted;
}

static void gen_follow(DisasContext *s, TBExit *exit)
{
    bool is_call = exit->kind == BRANCH_DIRECT_CALL ||
                   exit->kind == BRANCH_INDIRECT_CALL;
    TCGv_i64 branch = gen_branch_key(s, exit, is_call ? COUNTS_CALL :
        exit->kind == BRANCH_RETURN ? COUNTS_RETURN : COUNTS_JUMP);
    TCGv_i64 now = exit_clock(s, exit), target = exit->next_pc;

    if (is_call) {
        TCGv_i64 return_address = tcg_temp_ebb_new_i64();

        tcg_gen_addi_i64(return_address, exit_source(exit), 4);
        gen_helper_counts_call(tcg_env, branch, now, exit->sp, return_address);
        tcg_temp_free_i64(return_address);
    } else if (exit->kind == BRANCH_DIRECT) {
        gen_helper_counts_direct_jump(tcg_env, branch, now, exit->sp, target);
    } else if (exit->kind == BRANCH_RETURN || extract32(s->insn, 5, 5) == 30) {
        gen_helper_counts_return(tcg_env, branch, now, exit->sp, target);
    } else {
        gen_helper_counts_indirect_jump(tcg_env, branch, now, exit->sp, target);
    }
    if (exit->place == EXIT_PASSED) {
        gen_arrive(tcg_constant_i32(site_at(s, s->pc_curr + exit->offset)));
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
        gen_count(c, (BlockExit) { exit->retired, true });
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
    gen_count(s->profile.counts, (BlockExit) { retired, false });
}

void gen_counts_tb_end(DisasContext *s)
{
    CountsDisas *c = s->profile.counts;
    QEMU_UNINITIALIZED BlockStep steps[TCG_MAX_INSNS];
    Block shape = {
        .page = c->page->number, .steps = steps,
        .exit_count = c->counter_count - 1, .exits = c->exits + 1,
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
        TCGOp *load = c->counters[i].load, *store = c->counters[i].store;
        /* Block 0's words are shared, so a count must not meet an arc there. */
        size_t number = block->number ? block->first_counter + i : !store;

        if (store) {
            tcg_set_insn_param(load, 2, number * sizeof(uint64_t));
            tcg_set_insn_param(store, 2, number * sizeof(uint64_t));
        } else {
            tcg_set_insn_param(load, 1, tcgv_i64_arg(
                tcg_constant_i64(arg_temp(load->args[1])->val | number)));
        }
    }
}
