/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An exception return sets the Event Register (rule XRZRK), so WFE goes on. */
#include "runtime.h"

static void return_at_once(Frame *frame)
{
}

int main(void)
{
    uint64_t patience = 5 * read_sysreg(cntfrq_el0);

    /* If WFE does sleep, the timer wakes the CPU. */
    gic_init();
    gic_enable(INTID_VTIMER, AS_IRQ);
    write_sysreg(cntv_tval_el0, patience);
    write_sysreg(cntv_ctl_el0, 1);

    set_handler(1, return_at_once);
    asm volatile("sevl; wfe; svc #0; wfe" : : : "memory");
    check(!gic_is_pending(INTID_VTIMER), "WFE after ERET does not sleep");
    return 0;
}
