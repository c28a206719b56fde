/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The instructions that start and stop the PMU and BRBE around a trace. */
#include "asm.h"

/* x0 points at PC, SPSR, PMCR, BRBFCR, and x0 to x3 for the trace. */
.macro enter el
    ldp     x4, x5, [x0]
    msr     elr_el\el, x4
    msr     spsr_el\el, x5
    ldp     x4, x5, [x0, #16]
    ldp     x2, x3, [x0, #48]
    ldp     x0, x1, [x0, #32]
    adrp    x6, probe_uses_brbe
    add     x6, x6, #:lo12:probe_uses_brbe
    ldr     w6, [x6]
    cbz     w6, 1f
    sys     #1, c7, c2, #4          // BRB IALL
    isb
    msr     BRBFCR_EL1, x5
    isb
1:  msr     pmcr_el0, x4            // probe.c knows that these come last
    eret
.endm

/* Leaves BRBFCR in x27. No branch is taken while BRBE may record. */
.macro vectors el
    .set    offset, 0
    .rept   16
    .balign 0x80
    msr     pmcr_el0, xzr
    adrp    x27, probe_uses_brbe
    ldr     w27, [x27, #:lo12:probe_uses_brbe]
    cbz     w27, 1f
    mrs     x27, BRBFCR_EL1
    orr     x28, x27, #BRBFCR_PAUSED
    msr     BRBFCR_EL1, x28
    isb
1:  b       vectors_el\el + offset
    .set    offset, offset + 0x80
    .endr
.endm

    .text
label probe_enter
    enter   1
    enter   2
    enter   3

    .balign 0x800
label probe_vectors
    vectors 1
    vectors 2
    vectors 3

    .bss
    .balign 4
label probe_uses_brbe
    .skip   4
