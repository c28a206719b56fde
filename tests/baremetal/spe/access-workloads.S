/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for accesses.c */
#include "asm.h"

#define GCSPUSHM(reg)   sys #3, c7, c7, #0, reg
#define GCSPOPM(reg)    sysl reg, #3, c7, c7, #1
#define GCSSS1(reg)     sys #3, c7, c7, #2, reg
#define GCSSS2(reg)     sysl reg, #3, c7, c7, #3

/* Each runs the first 1, 2 or 3 stages, from x1 to x0, with the size in x2. */
.macro stages name, mnemonic, operands:vararg
label \name
    .irp    count, 1, 2, 3
    .balign 16
    \mnemonic\()p \operands
    .if \count > 1
    \mnemonic\()m \operands
    .endif
    .if \count > 2
    \mnemonic\()e \operands
    .endif
    ret
    .endr
.endm

    .text
    .balign 16
    stages  copy_stages, cpy, [x0]!, [x1]!, x2!
    .balign 16
    stages  set_stages, set, [x0]!, x2!, xzr

label zero_block
    add     x0, x0, #1000
    dc      zva, x0
    ret

/* x1 has a bit for each of the 2 lanes that are active. */
label gather
    index   z1.d, #5, #9
    index   z2.d, #1, #1
    dup     z3.d, x1
    and     z3.d, z3.d, z2.d
    ptrue   p0.d
    cmpne   p0.d, p0/z, z3.d, #0
    ld1d    z0.d, p0/z, [x0, z1.d, lsl #3]
    ret

/* With the GCS on, a RET has to match a call. */
label guarded_stack
    bl      1f
    GCSPUSHM(x30)
    GCSPOPM(x4)
    GCSSS1(x1)
    GCSSS2(x4)
    brk     #0
1:  ret

label nested_registers
    mrs     x4, hcr_el2
    msr     hcr_el2, x4
    brk     #0
