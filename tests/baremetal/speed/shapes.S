/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code whose translation the script long-blocks looks at. */
#include "asm.h"

    .text
/* Calls each shape 2,000 times. One call in eight has x0 = 0. */
label main
    mov     x10, x30
    mov     x11, #2000
1:  and     x0, x11, #7
    .irp    shape, arms, near_call, accesses, far_jump, far_call
    adr     x1, \shape
    blr     x1
    .endr
    subs    x11, x11, #1
    b.ne    1b
    mov     x0, #0
    mov     x30, x10
    b       exit_qemu

/* The script names each instruction by its distance from its shape's start. */
    .balign 4096
label arms
    cbnz    x0, 1f          /* 0: mostly taken */
    nop
1:  cbz     x0, 2f          /* 2: seldom taken */
    nop
2:  ret                     /* 4 */

1:  ret                     /* -1 */
label near_call
    mov     x9, x30
    bl      1b
    ret     x9              /* 2 */

label accesses
    str     x0, [sp, #-8]
    str     x0, [sp, #-16]
    ldr     x0, [sp, #-24]
    ret

label far_jump
    b       in_next_page

label far_call
    mov     x9, x30
    bl      in_next_page
    ret     x9

    .balign 4096
in_next_page:
    ret
