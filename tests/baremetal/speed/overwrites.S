/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every sort of store. Each copies at least 8 bytes from x1 to x0. */
#include "asm.h"

    .arch   armv9.2-a+sme+mops+memtag

/* A row of overwrites[], and the start of its routine */
.macro overwrite name, zeroes=0
    .pushsection .rodata.names
.Lname\@:
    .asciz  "\name"
    .popsection
    .pushsection .rodata
    .quad   .Lname\@, .Lroutine\@, \zeroes
    .popsection
.Lroutine\@:
.endm

    .section .rodata
    .balign 8
label overwrites

    .text
    overwrite "STP"
    ldp     x2, x3, [x1]
    stp     x2, x3, [x0]
    ret
    overwrite "STR of a Q register"
    ldr     q0, [x1]
    str     q0, [x0]
    ret
    overwrite "ST4"
    ld4     {v0.16b-v3.16b}, [x1]
    st4     {v0.16b-v3.16b}, [x0]
    ret
    overwrite "SWP"
    ldr     x2, [x1]
    swp     x2, x2, [x0]
    ret
    overwrite "CASP"
    ldp     x2, x3, [x0]
    ldp     x4, x5, [x1]
    casp    x2, x3, x4, x5, [x0]
    ret
    overwrite "STXP"
    ldp     x4, x5, [x1]
1:  ldxp    x2, x3, [x0]
    stxp    w2, x4, x5, [x0]
    cbnz    w2, 1b
    ret
    overwrite "a memory copy"
    mov     x2, #64
    cpyp    [x0]!, [x1]!, x2!
    cpym    [x0]!, [x1]!, x2!
    cpye    [x0]!, [x1]!, x2!
    ret
    overwrite "a memory set", 1
    mov     x2, #64
    setp    [x0]!, x2!, xzr
    setm    [x0]!, x2!, xzr
    sete    [x0]!, x2!, xzr
    ret
    overwrite "DC ZVA", 1
    dc      zva, x0
    ret
    overwrite "SVE's STR"
    ldr     z0, [x1]
    str     z0, [x0]
    ret
    overwrite "SVE's ST1B"
    ptrue   p0.b
    ld1b    z0.b, p0/z, [x1]
    st1b    z0.b, p0, [x0]
    ret
    overwrite "SVE's ST2W"
    ptrue   p0.b
    ld2w    {z0.s, z1.s}, p0/z, [x1]
    st2w    {z0.s, z1.s}, p0, [x0]
    ret
    overwrite "a scatter of one element"
    ptrue   p0.d, vl1
    index   z1.d, #0, #8
    ld1d    z0.d, p0/z, [x1]
    st1d    z0.d, p0, [x0, z1.d]
    ret
    overwrite "a store of two vectors"
    .inst   0x25207810                  // ptrue pn8.b
    .inst   0xa0400020                  // ld1b {z0.b-z1.b}, pn8/z, [x1]
    .inst   0xa0600000                  // st1b {z0.b-z1.b}, pn8, [x0]
    ret
    overwrite "a store of a slice of ZA"
    smstart
    ptrue   p0.b
    mov     w12, #0
    ld1b    {za0h.b[w12, 0]}, p0/z, [x1]
    st1b    {za0h.b[w12, 0]}, p0, [x0]
    smstop
    ret

    .section .rodata
    .quad   0
