/*
 * Long blocks: TBs that follow hot code's likeliest path within a page
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The main path goes on through direct branches, calls and their returns, and
 * the likelier arm of each conditional branch. Each other arm is a side exit,
 * whose code comes after the main path:
 *
 *     i1  i2  b.cond  i4  cbz  i6  br
 *                |         |
 *                |         +-- side exit: 5 of 7 have retired
 *                +------------ side exit: 3 of 7
 *
 * So a long block tests for interrupts and advances the clock once, and keeps
 * registers and flags in the host's registers (late-stores.c.inc).
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "disas/disas.h"
#include "exec/target_page.h"
#include "heat.h"
#include "links.h"
#include "long-blocks.h"

/* Past this length, a TB starts no further block. */
#define MAX_INSNS 64
#define MAX_UNROLLED 32
#define MAX_BLOCKS 24
#define MAX_CALLS 4
/* TCG's temporaries: an estimate for a side exit, and room for a block */
#define TEMPS_FOR_EXIT 12
#define TEMPS_FOR_BLOCK 160
#define MOST_KNOWN_EXITS 6
#define ALL_RUNS 256
/* Code that fewer of the runs reach is not worth another copy. */
#define LEAST_SHARE (ALL_RUNS / 4)

typedef struct LongBlock {
    bool guesses;
    bool has_gone_on;           /* from the instruction being translated */
    BlockHeat heat;             /* of the block being translated */
    unsigned share;             /* of ALL_RUNS that should get this far */
    vaddr lowest, highest;      /* of the bytes of the TB's instructions */
    vaddr starts[MAX_BLOCKS];
    unsigned blocks;
    unsigned first_of_lap;      /* in starts, once a loop is unrolled */
    vaddr returns[MAX_CALLS];
    unsigned calls;
    SideExit *exits;            /* those whose code is yet to be generated */
    unsigned exit_count;
    unsigned known_exits;       /* those that have been seen to be taken */
    /* The fields of DisasContext, as each instruction began */
    struct {
        uint64_t pc_curr, pc_save;
    } insns[TCG_MAX_INSNS];
} LongBlock;

void long_block_start(DisasContext *s, bool guesses)
{
    LongBlock *b = tcg_malloc(sizeof(*b));
    vaddr pc = s->base.pc_first;

    memset(b, 0, offsetof(LongBlock, insns));
    b->guesses = guesses;
    b->heat = heat_of_block(s, pc);
    b->share = ALL_RUNS;
    /* An instruction that cannot run at all never meets speed_begin_insn(). */
    b->lowest = b->starts[b->blocks++] = b->insns[0].pc_curr = pc;
    b->highest = pc + 3;
    s->speed.is_long = b;
    s->base.max_insns = s->speed.insns_allowed;
    s->base.tb->stores_late = true;
}

void speed_begin_insn(DisasContext *s)
{
    LongBlock *b = s->speed.is_long;

    b->insns[s->base.num_insns - 1].pc_curr = s->pc_curr;
    b->insns[s->base.num_insns - 1].pc_save = s->pc_save;
    b->lowest = MIN(b->lowest, s->pc_curr);
    b->highest = MAX(b->highest, s->pc_curr + 3);
}

/* QEMU's own two slots are left for the main path's end. */
int long_block_take_slot(DisasContext *s)
{
    int slot = s->base.tb->jmp_count;

    if (slot > TB_EXIT_IDXMAX) {
        return -1;
    }
    tcg_reserve_jumps(s->base.tb, slot + 1);
    return slot;
}

/* Add a side exit at the instruction that has @before others before it. */
static SideExit *add_side_exit(DisasContext *s, SideExitKind kind,
                               TCGLabel *label, unsigned before)
{
    LongBlock *b = s->speed.is_long;
    SideExit *side = tcg_malloc(sizeof(*side));

    *side = (SideExit) {
        .label = label, .kind = kind, .retired = before + (kind == SIDE_BRANCH),
        .pc_curr = b->insns[before].pc_curr,
        .pc_save = b->insns[before].pc_save,
    };
    label->is_side_exit = true;
    side->next = b->exits;
    b->exits = side;
    b->exit_count++;
    return side;
}

TCGLabel *speed_retry_label(DisasContext *s)
{
    return add_side_exit(s, SIDE_RETRY, gen_new_label(),
                         s->base.num_insns - 1)->label;
}

TCGLabel *long_block_resume_label(DisasContext *s, unsigned retired)
{
    /* To resume at the first instruction would be to run this TB again. */
    return add_side_exit(s, retired ? SIDE_RESUME : SIDE_RETRY, gen_new_label(),
                         retired)->label;
}

bool speed_split_branch(DisasContext *s, TCGLabel *label, int64_t offset)
{
    LongBlock *b = s->speed.is_long;
    TCGOp *brcond = tcg_last_op();
    SideExit *side = add_side_exit(s, SIDE_BRANCH, label,
                                   s->base.num_insns - 1);
    unsigned runs = b->heat.runs, taken = MIN(b->heat.taken, runs);
    /* With no counts, go either way, so that tests meet both. */
    bool follows_taken = runs ? 2 * taken > runs : ctpop32(s->insn) % 2;
    unsigned leaving = follows_taken ? runs - taken : taken;

    assert(brcond->opc == INDEX_op_brcond);
    if (follows_taken) {
        brcond->args[2] = tcg_invert_cond(brcond->args[2]);
    }
    side->taken = !follows_taken;
    side->offset = offset;
    /* The run that made a block hot was counted, but never reached a branch. */
    if (leaving > follows_taken) {
        b->share -= b->share * leaving / runs;
        b->known_exits++;
    }
    return follows_taken;
}

static int temps_left(DisasContext *s)
{
    return TCG_MAX_TEMPS - tcg_ctx->nb_temps -
           s->speed.is_long->exit_count * TEMPS_FOR_EXIT;
}

bool long_block_has_temps(DisasContext *s)
{
    return temps_left(s) > 2 * TEMPS_FOR_EXIT;
}

static bool has_room(DisasContext *s)
{
    LongBlock *b = s->speed.is_long;

    return s->base.num_insns < MAX_INSNS && b->blocks < MAX_BLOCKS &&
           b->known_exits < MOST_KNOWN_EXITS && temps_left(s) > TEMPS_FOR_BLOCK;
}

static bool has_been_at(const LongBlock *b, vaddr pc)
{
    for (unsigned i = b->first_of_lap; i < b->blocks; i++) {
        if (b->starts[i] == pc) {
            return true;
        }
    }
    return false;
}

bool speed_may_go_on(DisasContext *s, int64_t distance, bool is_call)
{
    LongBlock *b = s->speed.is_long;
    vaddr target = s->pc_curr + distance;

    /* Plugins take a TB's instructions to be consecutive. */
    if (!translator_is_same_page(&s->base, target) || !has_room(s) ||
        b->share < LEAST_SHARE || s->base.plugin_enabled) {
        return false;
    }
    if (is_call && (b->calls == MAX_CALLS || s->gcs_en)) {
        return false;
    }
    if (target == s->base.pc_first) {
        /* Unroll a short loop, unless it seldom goes round. */
        return s->base.num_insns <= MAX_UNROLLED / 2 &&
               b->share > ALL_RUNS * 3 / 4;
    }
    return !has_been_at(b, target) &&
           (b->guesses || heat_of_block(s, target).runs);
}

void speed_go_on(DisasContext *s, int64_t distance, bool is_call)
{
    LongBlock *b = s->speed.is_long;
    vaddr target = s->pc_curr + distance;

    if (is_call) {
        b->returns[b->calls++] = s->pc_curr + 4;
    }
    if (target == s->base.pc_first) {
        b->first_of_lap = b->blocks;
    }
    b->starts[b->blocks++] = target;
    b->heat = heat_of_block(s, target);
    b->has_gone_on = true;
    s->base.pc_next = target;
    /* If the TB ends here after all, QEMU leaves it for pc_curr + 4. */
    s->pc_curr = target - 4;
}

int64_t speed_pop_return(DisasContext *s)
{
    LongBlock *b = s->speed.is_long;

    return b->calls ? b->returns[--b->calls] - s->pc_curr : 0;
}

bool speed_end_insn(DisasContext *s)
{
    bool has_gone_on = s->speed.is_long->has_gone_on;

    s->speed.is_long->has_gone_on = false;
    return has_gone_on;
}

/* Refund @unretired to QEMU's icount, which took the TB's length on entry. */
static void gen_return_icount(unsigned unretired)
{
    TCGv_i32 budget = tcg_temp_new_i32();

    tcg_gen_ld16u_i32(budget, tcg_env, CPU_OFFSET(neg.icount_decr.u16.low));
    tcg_gen_addi_i32(budget, budget, unretired);
    tcg_gen_st16_i32(budget, tcg_env, CPU_OFFSET(neg.icount_decr.u16.low));
}

void speed_end_main_path(DisasContext *s)
{
    LongBlock *b = s->speed.is_long;

    s->base.pc_next = b->highest + 1;
    s->base.tb->reach_back = s->base.pc_first - b->lowest;
}

const SideExit *gen_speed_side_exit(DisasContext *s)
{
    LongBlock *b = s->speed.is_long;
    SideExit *side = b->exits;

    if (!side) {
        return NULL;
    }
    b->exits = side->next;
    gen_set_label(side->label);
    s->pc_curr = side->pc_curr;
    s->pc_save = side->pc_save;
    /* Every direct branch clears PSTATE.BTYPE. */
    s->btype = 0;
    if (tb_cflags(s->base.tb) & CF_USE_ICOUNT) {
        gen_return_icount(s->base.num_insns - side->retired);
    }
    return side;
}

void gen_speed_retry(DisasContext *s)
{
    /* Plugins have heard of the instruction already. */
    uint32_t cflags = tb_cflags(s->base.tb) | CF_MEMI_ONLY | 1;
    int slot = long_block_take_slot(s);

    if (slot >= 0) {
        s->base.tb->jmp[slot].page_id = links_page_id(s->base.tb);
        tcg_gen_goto_tb(slot);
    }
    tcg_gen_st_i32(tcg_constant_i32(cflags), tcg_env,
                   CPU_OFFSET(cflags_next_tb));
    tcg_gen_exit_tb(slot < 0 ? NULL : s->base.tb, MAX(slot, 0));
}

void speed_log_path(const DisasContext *s, CPUState *cpu, FILE *log)
{
    TranslationBlock one_insn = { .size = 4 };

    fprintf(log, "IN: %s\n", lookup_symbol(s->base.pc_first));
    for (int i = 0; i < s->base.num_insns; i++) {
        vaddr pc = s->speed.is_long->insns[i].pc_curr;

        target_disas(log, cpu, &(DisasContextBase) {
            .tb = &one_insn, .pc_first = pc,
            .host_addr[0] = s->base.host_addr[0] + (pc - s->base.pc_first),
        });
    }
}
