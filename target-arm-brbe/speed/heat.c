/*
 * How often each block of code has run, and which way its branch went
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Most code runs a few times, and is cheapest to translate a block at a time.
 * Those TBs count their runs here, and long-blocks.c uses the counts for the
 * rest. The counts are only hints: blocks may share a slot, and CPUs may race.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "exec/target_page.h"
#include "heat.h"

/* Where a block's counts are */
typedef struct Slot {
    uint32_t tag;               /* tells apart the blocks that share the slot */
    uint32_t place;             /* in counts */
} Slot;

/* By physical address, so that every mapping of a library shares the counts */
static Slot slots[1 << 19];
/* A ring, so blocks that first ran together share the host's cache lines */
static BlockHeat counts[1 << 19];
static uint32_t next_place;

/* The slot for the block at @pc. Sets @tag to what the slot should hold. */
static Slot *find_slot(DisasContext *s, vaddr pc, uint32_t *tag)
{
    uint64_t address = tb_page_addr0(s->base.tb) + (pc - s->base.pc_first);
    uint32_t first_insn =
        translator_ldl_end(cpu_env(tcg_ctx->cpu), &s->base, pc, MO_LE);

    /* With the instruction in the tag, new code in an old page starts cold. */
    *tag = first_insn ^ address;
    return &slots[address / 4 % ARRAY_SIZE(slots)];
}

BlockHeat heat_of_block(DisasContext *s, vaddr pc)
{
    uint32_t tag;
    Slot *slot = find_slot(s, pc, &tag);

    return slot->tag == tag ? counts[slot->place] : (BlockHeat) {};
}

/* Add 1 to @counter, and leave the new value in @count. */
static void gen_increment(TCGv_i32 count, uint16_t *counter)
{
    TCGv_ptr pointer = tcg_constant_ptr(counter);

    tcg_gen_ld16u_i32(count, pointer, 0);
    tcg_gen_addi_i32(count, count, 1);
    tcg_gen_st16_i32(count, pointer, 0);
}

void gen_count_runs(DisasContext *s, unsigned hot_runs, TCGLabel *refusal)
{
    TCGv_i32 runs = tcg_temp_new_i32();
    uint32_t tag;
    Slot *slot = find_slot(s, s->base.pc_first, &tag);

    if (slot->tag != tag) {
        *slot = (Slot) {
            tag, qatomic_fetch_inc(&next_place) % ARRAY_SIZE(counts)
        };
        counts[slot->place] = (BlockHeat) {};
    }
    s->speed.counted = &counts[slot->place];
    gen_increment(runs, &s->speed.counted->runs);
    tcg_gen_brcondi_i32(TCG_COND_GEU, runs, hot_runs, refusal);
}

void gen_speed_count_taken(DisasContext *s)
{
    gen_increment(tcg_temp_new_i32(), &s->speed.counted->taken);
}
