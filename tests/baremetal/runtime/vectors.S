/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Exception vectors, and the jumps into and out of run_at(). */
#include "asm.h"
#include "frame.h"

.macro pairs op
    \op     x2, x3, [sp, #16]
    \op     x4, x5, [sp, #32]
    \op     x6, x7, [sp, #48]
    \op     x8, x9, [sp, #64]
    \op     x10, x11, [sp, #80]
    \op     x12, x13, [sp, #96]
    \op     x14, x15, [sp, #112]
    \op     x16, x17, [sp, #128]
    \op     x18, x19, [sp, #144]
    \op     x20, x21, [sp, #160]
    \op     x22, x23, [sp, #176]
    \op     x24, x25, [sp, #192]
    \op     x26, x27, [sp, #208]
    \op     x28, x29, [sp, #224]
.endm

.macro vectors el
    .balign 0x800
label vectors_el\el
    .set    offset, 0
    .rept   16
    .balign 0x80
    stp     x0, x1, [sp, #-FRAME_SIZE]!
    mov     x1, #offset
    b       1f
    .set    offset, offset + 0x80
    .endr

1:  pairs   stp
    mrs     x2, elr_el\el
    mrs     x3, spsr_el\el
    mrs     x4, esr_el\el
    mrs     x5, far_el\el
    mov     x6, #\el
    stp     x30, x2, [sp, #240]
    stp     x3, x4, [sp, #256]
    stp     x5, x6, [sp, #272]
    str     x1, [sp, #288]
    mov     x0, sp
    bl      handle_exception
    ldp     x30, x2, [sp, #240]
    ldr     x3, [sp, #256]
    msr     elr_el\el, x2
    msr     spsr_el\el, x3
    pairs   ldp
    ldp     x0, x1, [sp], #FRAME_SIZE
    eret
.endm

    .text
    vectors 1
    vectors 2
    vectors 3

/* run_enter(args, link, &saved_sp): ELR and SPSR are already set. */
label run_enter
    sub     sp, sp, #FRAME_SIZE
    pairs   stp
    mrs     x3, daif
    stp     x30, x3, [sp]
    mov     x3, sp
    str     x3, [x2]
    mov     x30, x1
    ldp     x2, x3, [x0, #16]
    ldp     x0, x1, [x0]
label run_eret
    eret

/* run_resume(saved_sp): returns from run_enter(). */
label run_resume
    mov     sp, x0
    ldp     x30, x3, [sp]
    msr     daif, x3
    pairs   ldp
    add     sp, sp, #FRAME_SIZE
    ret

label run_leave_el0
    svc     #CALL_LEAVE
