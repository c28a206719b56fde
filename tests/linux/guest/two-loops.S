/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two copies of a loop of 11 instructions, which run at 2:1. */
#include "workload.h"

.macro loop name, rounds
    .type   \name, %function
\name:
    mov32   x1, \rounds
    adr     x5, 3f
1:  ldr     x2, [x3]
    str     x1, [x4, #8]!
    sub     x4, x4, #8
    cbz     x1, 1b              /* the seventh; never taken */
    bl      2f
    blr     x5
    b       4f
2:  ret
3:  ret
4:  subs    x1, x1, #1
    b.ne    1b
    .size   \name, . - \name
.endm

_start:
    adr     x3, loaded
    adr     x4, stored - 8
    loop    major, 2 * ROUNDS
    loop    minor, ROUNDS
    exit

    .data
    .balign 8
    .type   loaded, %object
    .size   loaded, 8
loaded:
    .quad   0, 0
    .type   stored, %object
    .size   stored, 8
stored:
    .quad   0
