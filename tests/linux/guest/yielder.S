/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Gives up the CPU again and again, after too few branches to push another
 * task's records out of either bank.
 */
#include "workload.h"

_start:
    mov     x1, #8
spin:
    .rept   50
    add     x2, x2, #1
    .endr
    subs    x1, x1, #1
    b.ne    spin
    mov     x8, #__NR_sched_yield
    svc     #0
    b       _start
