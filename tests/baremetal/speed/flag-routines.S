/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of lazy-flags.c. */
#include "asm.h"

/* Set NZCV to x2, and then compare x0 with x1. */
.macro routine name
label \name
    msr     nzcv, x2
    cmp     x0, x1
.endm

    .arch_extension rng
    .text
    routine then_brk
    brk     #0

    routine then_rndr
    mrs     x0, rndr
    cset    x1, eq
    brk     #0

/* The next two set two pages at x3. SETM would skip its checks with less. */
    routine then_set
    mov     x4, #8192
    setp    [x3]!, x4!, xzr
    setm    [x3]!, x4!, xzr
    sete    [x3]!, x4!, xzr
    cset    x1, eq
    brk     #0

label within_set
    mov     x4, #8192
    setp    [x3]!, x4!, xzr
    msr     nzcv, x2
    cmp     x0, x1
    .inst   0x19df4483      /* setm [x3]!, x4!, xzr, out of its sequence */
    brk     #0

/* Enter AArch32 at x3, with x2's flags inverted. */
    routine then_eret
    eor     x2, x2, #0xf0000000
    orr     x2, x2, #SPSR_AARCH32
    msr     spsr_el1, x2
    msr     elr_el1, x3
    eret

label aarch32_keeps_flags
    .inst   0xe1200070      /* bkpt */

label aarch32_compares
    .inst   0xe1500000      /* cmp r0, r0 */
    .inst   0xe1200070      /* bkpt */

/* Loop for ever, unless a debugger sets Z. */
    routine then_park
label parked
    b.ne    parked
label unparked
    b       unparked
