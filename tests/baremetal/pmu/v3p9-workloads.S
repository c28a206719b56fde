/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for EL0. x0 points to data, and x1 holds the number of rounds. */
#include "asm.h"

    .arch_extension sme
    .text
label accessing_loop
    ldr     x2, [x0]
    ldadd   xzr, x2, [x0]
    nop
    subs    x1, x1, #1
    b.ne    accessing_loop
    brk     #0

label calling_loop
    svc     #0
    nop
    subs    x1, x1, #1
    b.ne    calling_loop
    brk     #0

/* 5 SVE instructions, and 3 SME ones, of which 2 process data */
label vector_mix
    ptrue   p0.b
    ld1b    z0.b, p0/z, [x0]
    cntb    x2                      // not SIMD
    addvl   x2, x2, #1              // not SIMD
    add     z0.b, z0.b, z0.b
    add     v1.4s, v1.4s, v1.4s
    smstart
    ptrue   p0.b
    fadd    z0.s, z0.s, z0.s        // SVE, in streaming mode too
    zero    {za}
    fmopa   za0.s, p0/m, p0/m, z0.s, z0.s
    mov     w12, #0
    ld1b    {za0h.b[w12, 0]}, p0/z, [x0]
    smstop
    brk     #0
