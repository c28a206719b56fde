/*
 * Generated code for the code counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_COUNTS_H
#define TARGET_ARM_BRBE_TCG_GEN_COUNTS_H

/* Once the clock has admitted the TB. Sets s->profile.counts if need be. */
void gen_counts_tb_start(DisasContext *s);

/* The rest need s->profile.counts. */

/* On a path that leaves after @retired instructions, and not by a branch */
void gen_counts_leave_early(DisasContext *s, unsigned retired);

/* Once the TB is whole, with the memory model's fetches */
void gen_counts_tb_end(DisasContext *s);

#endif
