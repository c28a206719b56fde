/* SPDX-License-Identifier: GPL-2.0-or-later */
/* NOPs for gdb to step through, among which a counter overflows. */
#include "asm.h"

#define INST_RETIRED 8

    .text
label main
    mov     x0, #INST_RETIRED
    msr     pmevtyper0_el0, x0
    mov     w0, #-8
    msr     pmevcntr0_el0, x0
    mov     x0, #1
    msr     pmintenset_el1, x0
    msr     pmcntenset_el0, x0
    mov     x0, #PMCR_E
    msr     pmcr_el0, x0
    isb
label nops
    .rept   32
    nop
    .endr
    b       .
