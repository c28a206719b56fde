/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each way into a TB that goes through the jump cache, in a loop. */
#include "asm.h"

    .text
/* rounds(n) retires 8n + 5 instructions, 6n + 1 of them branches. */
    .balign 4096
label rounds
    mov     x9, x30
    adr     x1, by_indirect_call
    adr     x2, by_indirect_jump
label round
    blr     x1
label by_return
    bl      by_far_call
label after_far_call
    br      x2
label by_indirect_jump
    subs    x0, x0, #1
label round_end
    b.ne    round
    mov     x30, x9
    ret

label by_indirect_call
    ret

    .balign 4096
label by_far_call
    nop
    ret

/* measure(n) counts two calls of rounds(n), and 7 instructions of its own. */
label measure
    mov     x10, x30
    mov     x11, x0
    mov     x12, #PMCR_E
    msr     pmcr_el0, x12
    isb
    bl      rounds
label warmed_up
    mov     x0, x11
    bl      rounds
    nop
    nop
    msr     pmcr_el0, xzr
    isb
    ret     x10
