/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Which CPU runs next, and for how long. After turns_order_init(), only the
 * vCPUs' thread calls these functions.
 */
#ifndef BRBE_TURNS_ORDER_H
#define BRBE_TURNS_ORDER_H

/* Sets the first seed, and registers the state for migration. Call once. */
void turns_order_init(uint64_t seed);

/*
 * Reseeds the order of CPUs, and ends the present turn. @seeks_races adds short
 * turns and sites (see order.c), which cost time.
 */
void turns_order_seed(uint64_t seed, bool seeks_races);

/*
 * Returns the CPU whose turn it is, and sets @ticks_left to the rest of the
 * turn. Starts a new turn if the last is over. Returns NULL if all CPUs are
 * idle. Asking again without a tick in between changes nothing.
 */
CPUState *turns_whose(int64_t *ticks_left);

/*
 * Ends the turn after the present instruction, which must end its TB. Does
 * nothing on a machine with one CPU.
 */
void turns_end_turn(void);

#endif
