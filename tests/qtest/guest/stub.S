/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs the steps in the mailbox, each at its own EL, until an exception ends
 * it. Position-independent, with the MMU off and interrupts masked.
 *
 * x24 EL that took the step's exception    x25 step    x26 steps left
 * x27 mailbox    x28 the EL that we started at, the "top"
 */
#include "runtime/sysregs.h"
#include "mailbox.h"

#define ESR_EL12    s3_5_c5_c2_0
#define ELR_EL12    s3_5_c4_c0_1
#define HCR_E2H_BIT 34

    .text
_start:
    /* Move to RAM, since only Secure state can see a Secure board's flash. */
    adr     x0, _start
    adr     x1, end
    mov     x2, #IMAGE_BASE
1:  ldr     x3, [x0], #8
    str     x3, [x2], #8
    cmp     x0, x1
    b.lo    1b
    mov     x0, #IMAGE_BASE
    add     x0, x0, #in_ram - _start
    br      x0

in_ram:
    mrs     x28, CurrentEL
    lsr     x28, x28, #2
    adr     x0, vectors_el1
    msr     vbar_el1, x0
    cmp     x28, #2
    b.lo    2f
    b.eq    1f
    adr     x0, vectors_el3
    msr     vbar_el3, x0
1:  adr     x0, vectors_el2
    msr     vbar_el2, x0
2:  mov     x27, #MAILBOX

wait:
    ldar    x26, [x27]
    cbz     x26, wait
    ldr     x26, [x27, #STEP_COUNT - MAILBOX]
    add     x25, x27, #STEPS_BASE - MAILBOX

run_step:
    ldp     x21, x22, [x25, #STEP_PC]
    ldr     x0, [x25, #STEP_X0]
    mov     x24, #0
    mov     x23, #SPSR_DAIF
    orr     x22, x23, x22, lsl #2
    cmp     x28, #2
    b.hi    3f
    b.eq    2f
    msr     elr_el1, x21
    msr     spsr_el1, x22
    eret
2:  msr     elr_el2, x21
    msr     spsr_el2, x22
    eret
3:  msr     elr_el3, x21
    msr     spsr_el3, x22
    eret

/* Only the top EL can read a syndrome whatever HCR_EL2.NV holds. */
climb:
    cmp     x28, #3
    b.eq    3f
    hvc     #0
3:  smc     #0

report:
    cmp     x24, #2
    b.hi    3f
    b.eq    2f
    cmp     x28, #2
    b.ne    1f
    mrs     x21, hcr_el2
    tbz     x21, #HCR_E2H_BIT, 1f
    mrs     x21, ELR_EL12
    mrs     x22, ESR_EL12
    b       4f
1:  mrs     x21, elr_el1
    mrs     x22, esr_el1
    b       4f
2:  mrs     x21, elr_el2
    mrs     x22, esr_el2
    b       4f
3:  mrs     x21, elr_el3
    mrs     x22, esr_el3
4:  stp     x21, x24, [x25, #STEP_PC]
    stp     x0, x22, [x25, #STEP_X0]
    add     x25, x25, #STEP_SIZE
    subs    x26, x26, #1
    b.ne    run_step
    stlr    xzr, [x27]
    b       wait

.macro vectors el
    .balign 2048
vectors_el\el:
    .rept 16
    .balign 128
    cbnz    x24, 1f
    mov     x24, #\el
1:  cmp     x28, #\el
    b.eq    report
    b       climb
    .endr
.endm

    vectors 1
    vectors 2
    vectors 3
end:
