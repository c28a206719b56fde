/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The second CPU of cross-modifying.c, with its MMU off. x0 is its Shared. */
#include "asm.h"

    .text
label keep_calling
    mov     x19, x0
    add     x20, x19, #16
1:  ldar    x21, [x20]
    isb
    ldp     x22, x23, [x19]
    blr     x23
    blr     x22
    cmp     x0, x21
    ldr     x1, [x19, #32]
    cinc    x1, x1, lo
    str     x1, [x19, #32]
    dmb     ish
    str     x21, [x19, #24]
    b       1b
