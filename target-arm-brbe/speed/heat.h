/*
 * How often each block of code has run, and which way its branch went
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_HEAT_H
#define TARGET_ARM_BRBE_SPEED_HEAT_H

/* A block is the code from some address up to the first branch. */
typedef struct BlockHeat {
    uint16_t runs;
    uint16_t taken;             /* of those runs, for a conditional branch */
} BlockHeat;

/*
 * A copy of the counts of the block at @pc, which must be in the TB's page.
 * They are 0 if the block has not been seen to run.
 */
BlockHeat heat_of_block(DisasContext *s, vaddr pc);

/*
 * At a TB's start: generate code that counts the TB's runs, and goes to
 * @refusal at @hot_runs. Sets s->speed.counted.
 */
void gen_count_runs(DisasContext *s, unsigned hot_runs, TCGLabel *refusal);

#endif
