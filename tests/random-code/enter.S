/*
 * Entering a program, and taking its exceptions
 *
 * A program runs on SP_EL0 at either level, and leaves SP_EL1 to the harness.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "asm.h"

/* Offsets in Registers, and its size */
#define LINK    240
#define PC      256
#define SIZE    272

/* enter_program()'s frame: where it keeps its argument, and its size */
#define ARGUMENT    96
#define SAVED       112

/* X0 to X29, to or from the Registers at SP */
.macro general op
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
    \op     x\n, [sp, #8 * \n]
    .endr
    .irp n, 25,26,27,28,29
    \op     x\n, [sp, #8 * \n]
    .endr
.endm

.macro callee_saved op
    \op     x19, x20, [sp, #0]
    \op     x21, x22, [sp, #16]
    \op     x23, x24, [sp, #32]
    \op     x25, x26, [sp, #48]
    \op     x27, x28, [sp, #64]
    \op     x29, x30, [sp, #80]
.endm

/* Leaves X0 at the predicates. */
.macro scalable op
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24
    \op     z\n, [x0, #\n, mul vl]
    .endr
    .irp n, 25,26,27,28,29,30,31
    \op     z\n, [x0, #\n, mul vl]
    .endr
    addvl   x0, x0, #16
    addvl   x0, x0, #16
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
    \op     p\n, [x0, #\n, mul vl]
    .endr
.endm

    .text
label load_vectors
    scalable ldr
    setffr
    ret

label store_vectors
    scalable str
    rdffr   p0.b
    str     p0, [x0, #16, mul vl]
    ldr     p0, [x0]
    ret

label enter_program
    sub     sp, sp, #SAVED
    callee_saved stp
    str     x0, [sp, #ARGUMENT]
    sub     sp, sp, #SIZE
    mov     x1, x0
    mov     x0, sp
    mov     x2, #SIZE
    bl      memcpy
resume:
    ldp     x0, x1, [sp, #PC]
    msr     elr_el1, x0
    msr     spsr_el1, x1
    ldp     x30, x0, [sp, #LINK]
    msr     sp_el0, x0
    general ldr
    eret

exception:
    general str
    mrs     x0, sp_el0
    stp     x30, x0, [sp, #LINK]
    mrs     x0, elr_el1
    mrs     x1, spsr_el1
    stp     x0, x1, [sp, #PC]
    mov     x0, sp
    bl      on_exception
    tbnz    w0, #0, resume
    ldr     x0, [sp, #SIZE + ARGUMENT]
    mov     x1, sp
    mov     x2, #SIZE
    bl      memcpy
    add     sp, sp, #SIZE
    callee_saved ldp
    add     sp, sp, #SAVED
    ret

/* The runtime reports an interrupt, or an exception in the harness itself. */
    .balign 0x800
label program_vectors
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11
    .balign 0x80
    .if \n == 0 || \n == 8
    b       exception
    .else
    b       vectors_el1 + 0x80 * \n
    .endif
    .endr
