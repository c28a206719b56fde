/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs before one of QEMU's own tests: turns on BRBE, counters and SPE at every
 * EL, and goes to TEST_ENTRY. Counter 0 overflows at the test's third record.
 */
#include "../baremetal/runtime/sysregs.h"

#define EVERY_EL        (1 << 27)
#define BRBCR_VALUE     0xc0003b    /* all but the freeze */
#define BRBFCR_VALUE    0x7e0000
#define DISCARD_SAMPLES 5
#define MDCR_EL3_VALUE  0x4300023000    /* E3BREC, SBRBE, SPME, NSPB */

.macro set register, value
    ldr     x0, =\value
    msr     \register, x0
.endm

    .arch_extension profile
    .global _start
_start:
    mrs     x1, CurrentEL
    cmp     x1, #2 << 2
    b.lo    1f
    b.eq    2f
    set     mdcr_el3, MDCR_EL3_VALUE
2:  set     BRBCR_EL2, BRBCR_VALUE
    set     pmscr_el2, 3
1:  set     BRBCR_EL1, BRBCR_VALUE
    set     BRBFCR_EL1, BRBFCR_VALUE
    set     pmsirr_el1, 0x100
    set     pmblimitr_el1, DISCARD_SAMPLES
    set     pmscr_el1, 3
    set     pmevtyper0_el0, (0x811f | EVERY_EL)     /* BRB_FILTRATE */
    set     pmevtyper1_el0, (0x13 | EVERY_EL)       /* MEM_ACCESS */
    set     pmevcntr0_el0, -4
    set     pmcntenset_el0, 3
    set     pmcr_el0, 1
    isb
    ldr     x0, =TEST_ENTRY
    br      x0
