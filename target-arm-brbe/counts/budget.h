/*
 * The limit on the memory that the code counts take
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_BUDGET_H
#define TARGET_ARM_BRBE_COUNTS_BUDGET_H

void budget_set(size_t bytes);

/*
 * Take @bytes for ever, from any thread. Returns false if too few are left, and
 * warns the first time.
 */
bool budget_take(size_t bytes);

/* Whether budget_take() has ever failed */
bool budget_has_run_out(void);

#endif
