/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Enters main() without cpu_init(), which writes some of the registers. */
#include "asm.h"
#include "frame.h"

    .text
label reset_entry
    ldr     x1, =stacks + STACK_SIZE
    mov     sp, x1
    bl      main
    b       finish
