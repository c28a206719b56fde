/*
 * Runs the workloads that -append names; "record" adds BRBE, and "spe" SPE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "runtime.h"
#include "spe/registers.h"
#include "workloads.h"

#define CPU_CYCLES 0x11

/* Record every branch, with cycle counts and with a freeze armed. */
static void start_recording(void)
{
    write_sysreg(pmevtyper0_el0, CPU_CYCLES);
    write_sysreg(pmcntenset_el0, 1);
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_CC | BRBCR_MPRED | BRBCR_FZP);
    write_sysreg(BRBFCR_EL1, BRBFCR_ENI);
}

/* Sample in discard mode, which needs no buffer. */
static void start_sampling(void)
{
    const uint64_t discard = 5;

    write_sysreg(PMSIRR_EL1, 0x1000);
    write_sysreg(PMBLIMITR_EL1, discard);
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
}

int main(void)
{
    bool recording = has_arg("record");

    if (recording) {
        start_recording();
    }
    if (has_arg("spe")) {
        start_sampling();
    }
    /* Repeat the work, so that QEMU's start-up hardly counts. */
    for (int i = 0; i < 4; i++) {
        if (has_arg("sort")) {
            check(run_sort(), "sort");
        }
        if (has_arg("recursion")) {
            check(run_recursion(), "recursion");
        }
        if (has_arg("loop")) {
            check(run_loop(), "loop");
        }
    }
    if (recording) {
        check(!(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED), "never froze");
    }
    return 0;
}
