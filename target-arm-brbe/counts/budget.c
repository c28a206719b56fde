/*
 * The limit on the memory that the code counts take
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/atomic.h"
#include "qemu/error-report.h"
#include "budget.h"

static size_t limit, taken;

void budget_set(size_t bytes)
{
    limit = bytes;
}

bool budget_take(size_t bytes)
{
    if (qatomic_add_fetch(&taken, bytes) <= limit) {
        return true;
    }
    warn_report_once("the guest has run more code than code-counts-limit has "
                     "room for, so new code goes uncounted");
    return false;
}

bool budget_has_run_out(void)
{
    return qatomic_read(&taken) > limit;
}
