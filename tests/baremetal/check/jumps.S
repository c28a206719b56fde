/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A page of routines that each branch to the start of the next page. Each
 * routine is called with that address, and the code there returns through x9.
 */
#include "asm.h"

.macro way name, insn:vararg
label \name
    bti     c
    mov     x9, x30
    mov     x30, x0
    \insn
.endm

    .text
    .balign 4096
label jump_page
    way     by_br, br x0
    way     by_blr, blr x0
    way     by_ret, ret
    way     by_b, b jump_page + 4096
    way     by_bl, bl jump_page + 4096
    way     by_cbnz, cbnz x0, jump_page + 4096
