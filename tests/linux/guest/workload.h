/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Macros for workloads without a C library. Every instruction is in their
 * source, from which the tests work out the true counts.
 */
#include <asm/unistd.h>

/* Two instructions, whatever the value. */
.macro mov32 reg, value
    movz    \reg, #(\value) & 0xffff
    movk    \reg, #(\value) >> 16, lsl #16
.endm

/* Three instructions. */
.macro exit
    mov     x0, #0
    mov     x8, #__NR_exit
    svc     #0
.endm

    .text
    .global _start
