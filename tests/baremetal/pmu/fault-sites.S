/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for faults.c. x0 points at nothing. */
#include "asm.h"

/*
 * Seven instructions, the first with a helper that might have faulted, and
 * then one that does fault, at the same offset in the next page or further on.
 */
.macro site name, distance, insn:vararg
    .balign 4096
    .skip   0x100
label \name
    paciasp
    .rept   5
    nop
    .endr
    b       1f
    .org    \name + \distance
1:  \insn
    nop
    nop
    brk     #0
.endm

    .text
    site    aliased_load, 0x1000, ldr x1, [x0]
    site    distant_load, 0x1100, ldr x1, [x0]
    site    aliased_helper, 0x1000, dc zva, x0
    site    aliased_authentication, 0x1000, autiaz
    site    aliased_trap, 0x1000, mrs x1, ctr_el0
    site    aliased_undefined, 0x1000, udf #0

label third_jumps
    nop
    nop
    br      x0

    .balign 4096
    .skip   4096 - 3 * 4
label third_ends_page
    nop
    nop
    nop
