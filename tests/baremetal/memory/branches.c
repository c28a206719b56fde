/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A branch record's cycle count includes the stalls. */
#include "memory.h"
#include "trace/records.h"

/* @want must be below 256, where a cycle count is its own encoding. */
static void cycles_are(uint64_t rounds, uint64_t want)
{
    Record newest[32];
    bool agree = true;

    write_sysreg(BRBFCR_EL1, BRBFCR_CONDDIR);
    for (int pass = 0; pass < 3; pass++) {
        catch_with(spsr_for(0), loads, (uint64_t[4]) { ARENA, LINE, rounds });
    }
    brbe_read_bank(0, newest);
    for (size_t i = 0; i < ARRAY_SIZE(newest); i++) {
        agree &= newest[i].info >> 32 == want;
    }
    check(agree, "%lu cycles in a loop over %lu lines", want, rounds);
}

void test_branch_records(void)
{
    check_context("BRBE");
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE | BRBCR_CC);
    cycles_are(64, 4);
    cycles_are(2 * cache_shape(1, false).size / LINE, 4 + L2_STALL);
    cycles_are(2 * cache_shape(3, false).size / LINE, 4 + MEMORY_STALL);
    write_sysreg(BRBCR_EL1, 0);
}
