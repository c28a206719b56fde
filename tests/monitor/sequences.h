/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What sequences.S and rounds.S offer to C. */
#ifndef SEQUENCES_H
#define SEQUENCES_H

/*
 * None of these routines returns: each tells the host that it has arrived, and
 * then waits or spins.
 */
void tour(void), park(void), park_aarch32(void), spin(void), secondary(void);
extern const char page_that_returns[], page_of_other_code[];

/* Run the loop of rounds.S twice, @rounds times each, with the PMU enabled. */
void measure(unsigned long rounds);

#endif
