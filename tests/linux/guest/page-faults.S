/* SPDX-License-Identifier: GPL-2.0-or-later */
/* 100 million instructions, with a page fault in the middle of a block. */
#include "workload.h"

#define PAGES 4000
#define ROUNDS 12500

_start:
    adr     x1, pages
    mov     x2, #PAGES
next_page:
    mov     x3, #ROUNDS
    str     x3, [x1]
    add     x1, x1, #4096
spin:
    subs    x3, x3, #1
    b.ne    spin
    subs    x2, x2, #1
    b.ne    next_page
    exit

    .bss
    .balign 4096
pages:
    .skip   PAGES * 4096
