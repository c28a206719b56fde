/* SPDX-License-Identifier: GPL-2.0-or-later */
/* 10,090 rounds of 20 instructions, the tenth of them a system call. */
#include "workload.h"

_start:
    mov32   x1, 10090
loop:
    mov     x8, #__NR_getppid
    .rept   8
    add     x2, x2, #1
    .endr
    svc     #0
    .rept   8
    add     x2, x2, #1
    .endr
    subs    x1, x1, #1
    b.ne    loop
    exit
