/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loops of known length. */
#include "asm.h"

.macro next_round counter, start
    subs    \counter, \counter, #1
    b.ne    \start
.endm

    .text
label counted_loads
    bic     x2, x0, #PMCR_E
    msr     pmcr_el0, x0
1:  ldr     x3, [sp, #-8]
    next_round x1, 1b
    msr     pmcr_el0, x2
    isb
    ret

label spin
    next_round x0, spin
    ret

    .balign 2048
label spin_fast
    .rept   510
    nop
    .endr
    next_round x0, spin_fast
    ret

label spin_until
    mov     x1, #0
1:  add     x1, x1, #1
    nop
    str     x1, [x0, #8]
    ldr     x2, [x0]
    nop
    cbz     x2, 1b
    ret

label touch_pages
    nop
    ldr     x2, [x0]
    nop
    str     x2, [x0, #8]
    nop
    add     x0, x0, #4096
    next_round x1, touch_pages
    ret

/* A forward branch, taken for each 1. */
label branch_on_bits
    ror     x0, x0, #1
    tbnz    x0, #63, 1f
    nop
1:  next_round x1, branch_on_bits
    ret

/* An indirect branch to one of two places. */
label jump_on_bits
    ror     x0, x0, #1
    adr     x2, 1f
    lsr     x3, x0, #63
    add     x2, x2, x3, lsl #2
    br      x2
1:  nop
    next_round x1, jump_on_bits
    ret

/* One function, called from two places. */
label call_twice
    mov     x2, x30
1:  bl      2f
    bl      2f
    next_round x1, 1b
    mov     x30, x2
2:  ret

/* A function that never returns to its caller. */
label return_astray
    mov     x2, x30
1:  bl      3f
    udf     #0
2:  next_round x1, 1b
    ret     x2
3:  adr     x30, 2b
    ret
