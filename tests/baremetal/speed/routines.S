/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of routines.h. */
#include "asm.h"

.macro routine words, first, second=nop, third=nop
    \first
    \second
    \third
    .rept   \words - 4
    nop
    .endr
    brk     #0
.endm

    .text
label pauth_routines
    .irp    key, ia, ib, da
    routine 4, "pac\key x0, x1"
    routine 4, "aut\key x0, x1"
    routine 4, "pac\key x0, x1", "aut\key x0, x1"
    routine 4, "pac\key x0, x1", "eor x0, x0, x2", "aut\key x0, x1"
    .endr

label mask_routines
    .irp    masks, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    routine 8, "msr daifclr, #\masks", "mrs x1, daif"
    routine 8, "msr daifset, #\masks", "mrs x1, daif", "msr daifclr, #2"
    .endr
    routine 8, "msr daif, x0", "mrs x1, daif"
    routine 8, "msr daif, xzr", "mrs xzr, daif"
    routine 8, "mrs x1, sp_el0"
    routine 8, "msr sp_el0, x0", "mrs x1, sp_el0"
    routine 8, "msr tpidr_el1, x0", "mrs x1, tpidr_el1"
    routine 8, "msr apiakeylo_el1, x0", "pacia x1, x0"

label entry_routines
    routine 4, "fmov d0, xzr"
    routine 4, "ldr x1, [x0]"

label fill_z31
    dup     z31.b, #1
    ret

label store_z31
    str     z31, [x0]
    ret

label mixed_rounds
    ldr     x3, [x1]
    ldadd   x3, x3, [x1]
    bl      1f
    subs    x0, x0, #1
    b.ne    mixed_rounds
    brk     #0
1:  ret

label start_second_cpu
    ldp     x1, x2, [x0]
    mov     sp, x1
    br      x2
