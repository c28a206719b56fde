/*
 * The pages of code that have run
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_PAGES_H
#define TARGET_ARM_BRBE_COUNTS_PAGES_H

#include "cpu.h"
#include "dump.h"

/* Pages are never changed or freed. Any thread may call these functions. */
typedef struct CountedPage {
    uint32_t number;
    CountsPage contents;
} CountedPage;

void pages_start(void);

/*
 * Return the page of the code at @pc, which @env is about to run. @host is
 * where that code is, or NULL for a device, whose words are left as 0. Returns
 * page 0 if the budget has run out.
 */
const CountedPage *pages_find(CPUARMState *env, vaddr pc, const void *host);

/* Return page @number, or NULL past the last. */
const CountedPage *pages_get(uint32_t number);

#endif
