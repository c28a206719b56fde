/*
 * Keeping BRBE, the PMU and SPE at work behind the programs
 *
 * Their interrupts stay masked, so no program can tell.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "harness.h"
#include "random.h"

#define INST_RETIRED    0x08
#define CPU_CYCLES      0x11
#define MEM_ACCESS      0x13
#define BR_RETIRED      0x21
#define COUNTERS        0xf

#define BRBINF0_EL1     S2_1_C8_C0_0
#define SPE_INTERVAL    256

static bool recording, overflowing, sampling;
static bool overflowed, sampled;
static char samples[4 * PAGE_SIZE] PAGE_ALIGNED;

void profiling_start(void)
{
    recording = has_arg("record");
    overflowing = has_arg("overflow");
    sampling = has_arg("spe");

    if (recording) {
        write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
        write_sysreg(BRBCR_EL1, BRBCR_ENABLES | BRBCR_CC | BRBCR_MPRED |
                     BRBCR_ERTN | BRBCR_EXCEPTION);
    }
    if (overflowing) {
        write_sysreg(pmevtyper0_el0, INST_RETIRED);
        write_sysreg(pmevtyper1_el0, CPU_CYCLES);
        write_sysreg(pmevtyper2_el0, BR_RETIRED);
        write_sysreg(pmevtyper3_el0, MEM_ACCESS);
        write_sysreg(PMINTENSET_EL1, COUNTERS);
        write_sysreg(pmcntenset_el0, COUNTERS);
        write_sysreg(pmcr_el0, PMCR_E);
    }
    if (sampling) {
        write_sysreg(PMSIRR_EL1, SPE_INTERVAL | PMSIRR_RND);
        write_sysreg(PMSICR_EL1, 0);
        write_sysreg(PMBPTR_EL1, samples);
        write_sysreg(PMBLIMITR_EL1,
                     (uint64_t)(samples + sizeof(samples)) | PMBLIMITR_E);
        write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_EXSPE);
    }
}

void profiling_rearm(void)
{
    /* Apart from the programs' choices, which must not depend on the mode */
    static uint64_t state;

    if (sampling) {
        asm volatile("psb csync; dsb nsh" : : : "memory");
        sampled |= read_sysreg(PMBPTR_EL1) != (uint64_t)samples;
        write_sysreg(PMBPTR_EL1, samples);
        write_sysreg(PMBSR_EL1, 0);
    }
    if (overflowing) {
        uint64_t bits = next_random(&state);

        overflowed |= read_sysreg(pmovsclr_el0) & COUNTERS;
        write_sysreg(pmovsclr_el0, COUNTERS);
        /* A count of branches or accesses near its end shortens every TB. */
        if (bits >> 61 == 0) {
            write_sysreg(pmevcntr2_el0, ~(uint32_t)(bits >> 16 & 0x1f));
            write_sysreg(pmevcntr3_el0, ~(uint32_t)(bits >> 24 & 0x7f));
        }
        write_sysreg(pmevcntr1_el0, ~(uint32_t)(bits >> 32 & 0x3ff));
        write_sysreg(pmevcntr0_el0, ~(uint32_t)(48 + (bits & 0x7f)));
    }
}

void profiling_check(void)
{
    if (recording && !(read_sysreg(BRBINF0_EL1) & BRBINF_VALID)) {
        bail_out("BRBE recorded nothing");
    }
    if (overflowing && !overflowed) {
        bail_out("no counter overflowed");
    }
    if (sampling && !sampled) {
        bail_out("SPE took no sample");
    }
}
