/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of hot.h. */
#include "asm.h"

.macro page number
    .balign 4096
label page_\number
    b       . + 4096 + 0x10
    .balign 16
    mov     x0, #\number
    brk     #0
    .balign 16
    blr     x0
    mov     x0, #\number
    brk     #0
    .balign 16
    b       . + 4096 + 0x10
    .balign 16
    adr     x1, 1f
    br      x1
1:  bti     c
    mov     x0, #\number
    brk     #0
    .balign 16
    mov     x0, #\number
    brk     #0
.endm

    .text
    page    1
    page    2

    .balign 4096
label call_x1
    stp     x29, x30, [sp, #-16]!
    blr     x1
    ldp     x29, x30, [sp], #16
    adr     x16, 1f
    br      x16
1:  ret

label jump_to_x0
    br      x0

label four_stores
    .irp    offset, 0, 8, 16, 24
    add     x1, x1, #1
    str     x1, [x0, #\offset]
    .endr
    brk     #0

label four_loads
    .irp    n, 1, 2, 3, 4
    ldr     x\n, [x0, #8 * (\n - 1)]
    .endr
    brk     #0
