/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What sequences.S and rounds.S offer to C. */
#ifndef SEQUENCES_H
#define SEQUENCES_H

void tour(void), park(void), park_aarch32(void), spin(void), secondary(void);
extern const char page_that_returns[], page_of_other_code[];

void measure(unsigned long rounds);

#endif
