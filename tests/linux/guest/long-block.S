/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ROUNDS of a loop that is one block of 400 instructions. */
#include "workload.h"

_start:
    mov32   x1, ROUNDS
loop:
    .rept   398
    add     x2, x2, #1
    .endr
    subs    x1, x1, #1
    b.ne    loop
    exit
