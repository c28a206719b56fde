/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Entry point. The header lets QEMU also load us as it loads Linux. */
#include "asm.h"
#include "frame.h"

    .section .text.start, "ax"
label _start
    b       1f
    .long   0
    .quad   0x200000                // offset in RAM
    .quad   image_size
    .quad   0, 0, 0, 0
    .ascii  "ARM\x64"
    .long   0

1:  mrs     x0, mpidr_el1
    tst     x0, #0xffffff
    b.ne    2f
    mrs     x0, CurrentEL
    lsr     x0, x0, #2
    ldr     x1, =stacks + STACK_SIZE
    mov     x2, #STACK_SIZE
    madd    x1, x0, x2, x1
    mov     sp, x1
    bl      cpu_init
    bl      main
    b       finish

    .weak   second_cpu_main
2:  ldr     x0, =second_cpu_main
    cbz     x0, 3f
    ldr     x1, =second_stack + STACK_SIZE
    mov     sp, x1
    blr     x0
3:  wfi
    b       3b

    .bss
    .balign 16
label stacks                        // one for each exception level
    .skip   4 * STACK_SIZE
second_stack:
    .skip   STACK_SIZE
