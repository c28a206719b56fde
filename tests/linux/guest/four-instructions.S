/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A loop whose length divides every period that is a power of two. */
#include "workload.h"

_start:
    mov32   x1, 4097 * 1000
loop:
    nop
    nop
    subs    x1, x1, #1
    b.ne    loop
    exit
