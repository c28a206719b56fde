/*
 * What the speed-ups' own files need of a long block
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_LONG_BLOCKS_H
#define TARGET_ARM_BRBE_SPEED_LONG_BLOCKS_H

/*
 * At a TB's start: make the TB a long block. With @guesses, the TB also goes on
 * into code that has never run.
 */
void long_block_start(DisasContext *s, bool guesses);

/* Whether TCG has temporaries left for one more side exit */
bool long_block_has_temps(DisasContext *s);

/*
 * Return a label, for a single brcond, that leaves the TB once its first
 * @retired instructions have run, and goes on with the next in another TB.
 */
TCGLabel *long_block_resume_label(DisasContext *s, unsigned retired);

#endif
