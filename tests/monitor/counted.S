/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Has the PMU count a workload, and stops with the instructions in X20 and the
 * cycles in X21. Each function's comment gives its cost.
 */

#define INST_RETIRED    0x08
#define ROUNDS          3000
#define DEPTH           7
#define STACK_TOP       0x40400000

.macro function name
    .type   \name, %function
\name:
.endm

    .text
    .global _start
    /* 11 instructions up to the write that starts the PMU, and 5 from the MRS */
function _start
    adr     x0, vectors
    msr     vbar_el1, x0
    mov     x0, #STACK_TOP
    mov     sp, x0
    mov     x0, #INST_RETIRED
    msr     pmevtyper0_el0, x0
    mov     x0, #1 << 31
    orr     x0, x0, #1
    msr     pmcntenset_el0, x0
    mov     x0, #1
    mov     x19, #ROUNDS
    msr     pmcr_el0, x0
    isb
1:  bl      round
    subs    x19, x19, #1
    b.ne    1b
    mrs     x20, pmevcntr0_el0
    mrs     x21, pmccntr_el0
    /* PSCI's SYSTEM_OFF */
    mov     x0, #0x84000000
    add     x0, x0, #8
    hvc     #0

    /* 9, and 8 + 44 + 12 in callees */
function round
    stp     x29, x30, [sp, #-16]!
    bl      tail_caller
    mov     x0, #DEPTH
    bl      recurse
    adr     x0, faulter
    blr     x0
    ldp     x29, x30, [sp], #16
    nop
    ret

    /* 2, and 6 in its callee */
function tail_caller
    mov     x0, #2
    b       count_down

function count_down
    nop
1:  subs    x0, x0, #1
    b.ne    1b
    ret

    /* 2 at the bottom, and 6 at each level above */
function recurse
    cbz     x0, 1f
    stp     x29, x30, [sp, #-16]!
    sub     x0, x0, #1
    bl      recurse
    ldp     x29, x30, [sp], #16
1:  ret

    /* 4: the load and the UDF do not retire. Each exception costs 4. */
function faulter
    mov     x1, #-1
    ldr     x2, [x1]
    nop
    udf     #0
    nop
    ret

function never_called
    cbz     x0, never_called
    ret

    .balign 2048
function vectors
    .space  0x200
function skip_instruction
    mrs     x9, elr_el1
    add     x9, x9, #4
    msr     elr_el1, x9
    eret

