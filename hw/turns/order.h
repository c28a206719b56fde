/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which CPU runs next, and for how long. Only the vCPUs' thread calls these. */
#ifndef BRBE_TURNS_ORDER_H
#define BRBE_TURNS_ORDER_H

void turns_order_init(uint64_t seed);

/* @seeks_races adds short turns and sites, which cost time. */
void turns_order_seed(uint64_t seed, bool seeks_races);

/*
 * The CPU whose turn it is, with the ticks that it has left; NULL if all are
 * idle. Asking again without a tick in between changes nothing.
 */
CPUState *turns_whose(int64_t *ticks_left);

/* After the present instruction, which must end its TB */
void turns_end_turn(void);

#endif
