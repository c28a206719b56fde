/* SPDX-License-Identifier: GPL-2.0-or-later */
/* read_record_registers(records): the 32 records of the current bank. */
#include "asm.h"

.macro read_record crm, inf, src, tgt
    mrs     x1, S2_1_C8_C\crm\()_\inf
    mrs     x2, S2_1_C8_C\crm\()_\src
    mrs     x3, S2_1_C8_C\crm\()_\tgt
    stp     x1, x2, [x0], #16
    str     x3, [x0], #8
.endm

.macro read_half op2s:vararg
    .irp    crm, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    read_record \crm, \op2s
    .endr
.endm

    .text
label read_record_registers
    read_half 0, 1, 2
    read_half 4, 5, 6
    ret
