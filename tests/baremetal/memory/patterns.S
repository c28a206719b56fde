/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for the tests of the memory model. All may change x0 to x9. */
#include "asm.h"

    .arch   armv9-a+sve2+mops+lse+sme
    .text

/*
 * call_counting() has a cache line to itself. It counts the BLR, the callee and
 * one MSR.
 */
    .balign 64
label call_counting
    stp     x0, x1, [sp, #-48]!
    stp     x2, x3, [sp, #16]
    mov     x10, x4
    mov     x11, x5
    mov     x12, x30
1:  ldp     x0, x1, [sp]
    ldp     x2, x3, [sp, #16]
    cmp     x11, #0
    cset    x4, eq
    msr     pmcr_el0, x4
    blr     x10
    msr     pmcr_el0, xzr
    subs    x11, x11, #1
    b.ge    1b
    add     sp, sp, #48
    ret     x12

    .balign 64
label loads
1:  ldr     x4, [x0]
    add     x0, x0, x1
    subs    x2, x2, #1
    b.ne    1b
label nothing
    ret
label stores
1:  str     x4, [x0]
    add     x0, x0, x1
    subs    x2, x2, #1
    b.ne    1b
    ret
label one_load
    ldr     x4, [x0]
    ret
label one_store
    str     x4, [x0]
    ret

/* NOPs and a RET, which SLED() enters at any distance from the end */
    .balign 4096
label sled_start
    .fill   128 * 1024 / 4 - 1, 4, 0xd503201f
    ret

/* Hops through x2 pages, which must all be mapped to this page. */
label hop
    subs    x2, x2, #1
    b.ne    hop + 4096
    ret

/* Four lines of code, with a miss and a hit in every four instructions */
    .balign 256
label block_of_loads
    .set    line, 0
    .rept   16
    ldr     x4, [x0, #64 * line]
    nop
    ldr     x4, [x0, #64 * line + 8]
    nop
    .set    line, line + 1
    .endr
    brk     #0

/* x2 loads and stores within the mask x3, from the seed x1 */
    .balign 64
label random_accesses
    ldr     x6, =6364136223846793005
    mov     x5, #0x400000
1:  ldr     x4, [x0, x5]            // fills the caches with other lines
    add     x5, x5, #64
    tbz     x5, #23, 1b
    msr     pmcr_el0, x7            // x7 = PMCR.E and P
2:  madd    x1, x1, x6, x7
    and     x8, x3, x1, lsr #40
    ldr     x4, [x0, x8]
    and     x8, x3, x1, lsr #20
    str     x4, [x0, x8]
    subs    x2, x2, #1
    b.ne    2b
    msr     pmcr_el0, xzr
    ret
    .ltorg

/* Like random_accesses, but with branches into landings[] at x0 */
    .balign 64
label random_calls
    ldr     x6, =6364136223846793005
    adr     x9, 2f
    msr     pmcr_el0, x7
1:  madd    x1, x1, x6, x7
    and     x8, x3, x1, lsr #40
    add     x8, x0, x8
    br      x8
2:  subs    x2, x2, #1
    b.ne    1b
    msr     pmcr_el0, xzr
    ret
    .ltorg

    .balign 4096
label landings
    .rept   128 * 1024 / 4
    br      x9
    .endr

    .balign 64
label sampled_load
    ldr     x4, [x0]
    brk     #0
label sampled_store
    str     x4, [x0]
    brk     #0
label sampled_atomic
    ldadd   x4, x4, [x0]
    brk     #0
label sampled_branch
    cbnz    x0, 1f
    nop
1:  brk     #0

/* Three lines are read, and one of them is written too. */
label aarch32_accesses
    .long   0xe280003c              // add r0, r0, #60
    .long   0xe8900006              // ldm r0, {r1, r2}
    .long   0xe1500000              // cmp r0, r0
    .long   0x15901100              // ldrne r1, [r0, #256]
    .long   0x05901200              // ldreq r1, [r0, #512]
    .long   0xe5801000              // str r1, [r0]
    .long   0xe1200070              // bkpt

/* x0 is at the offset, and x1 is two pages on. Vectors have 64 bytes. */
.macro access name, offset, lines, reads
    .section .rodata.names, "a"
8:  .asciz  "\name"
    .section .rodata.accesses, "a"
    .quad   8b, 9f, \offset, \lines, \reads
    .text
    ret
    .balign 64
9:
.endm

    .section .rodata.accesses, "a"
    .balign 8
label accesses
access "a byte at the end of a line", 63, 1, 1
    ldrb    w4, [x0]
access "a load across two lines", 60, 2, 2
    ldr     x4, [x0]
access "a load that replaces its base", 0, 1, 1
    ldr     x0, [x0]
access "a pair in one line", 48, 1, 1
    ldp     x4, x5, [x0]
access "a pair of Q registers in two", 48, 2, 0
    stp     q0, q1, [x0]
access "four structures in one line", 0, 1, 1
    ld4     {v0.16b - v3.16b}, [x0]
access "four structures in two", 1, 2, 0
    st4     {v0.16b - v3.16b}, [x0], #64
access "an atomic", 56, 1, 1
    ldadd   x4, x5, [x0]
access "an atomic that returns nothing", 56, 1, 0
    stadd   x4, [x0]
access "a compare-and-swap of a pair", 48, 1, 1
    casp    x4, x5, x6, x7, [x0]
access "an exclusive pair", 0, 2, 1
    ldxr    x4, [x0]
    stxr    w5, x4, [x0]
access "a store-exclusive that fails", 0, 0, 0
    clrex
    stxr    w5, x4, [x0]
access "a prefetch", 0, 0, 0
    prfm    pldl1keep, [x0]
access "DC ZVA, whose block is a line", 100, 1, 0
    dc      zva, x0
access "a whole vector", 8, 2, 2
    ldr     z0, [x0]
access "a whole predicate", 56, 1, 0
    str     p0, [x0]
access "the active half of a vector", 32, 1, 1
    ptrue   p0.d, vl4
    ld1d    z0.d, p0/z, [x0]
access "the other half", 32, 1, 1
    ptrue   p1.d
    ptrue   p0.d, vl4
    not     p0.b, p1/z, p0.b
    ld1d    z0.d, p0/z, [x0]
access "no active element", 0, 0, 0
    pfalse  p0.b
    ld1d    z0.d, p0/z, [x0]
access "narrow elements", 56, 1, 1
    ptrue   p0.d
    ld1b    z0.d, p0/z, [x0]
access "three vectors by an index", 0, 3, 3
    ptrue   p0.s
    mov     x2, #16
    ld3w    {z0.s - z2.s}, p0/z, [x0, x2, lsl #2]
access "two vectors stored by an index", 0, 2, 0
    ptrue   p0.b
    mov     x2, #0
    st2b    {z0.b, z1.b}, p0, [x0, x2]
access "four vectors stored", 0, 4, 0
    ptrue   p0.h
    st4h    {z0.h - z3.h}, p0, [x0]
access "one element for all", 60, 1, 1
    ptrue   p0.s
    ld1rw   z0.s, p0/z, [x0]
access "one quadword for all", 48, 1, 1
    ptrue   p0.b
    mov     x2, #0
    ld1rqb  z0.b, p0/z, [x0, x2]
access "a gather that replaces its offsets", 0, 8, 8
    ptrue   p0.d
    mov     x2, #128
    index   z0.d, #0, x2
    ld1d    z0.d, p0/z, [x0, z0.d]
access "a set of three pages and a line", 64, 193, 0
    mov     x2, #3 * 4096 + 64
    setp    [x0]!, x2!, xzr
    setm    [x0]!, x2!, xzr
    sete    [x0]!, x2!, xzr
access "a copy of a page and a half", 64, 192, 96
    mov     x2, #6144
    cpyfp   [x0]!, [x1]!, x2!
    cpyfm   [x0]!, [x1]!, x2!
    cpyfe   [x0]!, [x1]!, x2!
access "a copy of three pages backwards", 0, 384, 192
    mov     x2, #3 * 4096
    cpyp    [x1]!, [x0]!, x2!
    cpym    [x1]!, [x0]!, x2!
    cpye    [x1]!, [x0]!, x2!
access "a copy of nothing", 0, 0, 0
    mov     x2, #0
    cpyp    [x1]!, [x0]!, x2!
    cpym    [x1]!, [x0]!, x2!
    cpye    [x1]!, [x0]!, x2!
    ret
    .section .rodata.accesses, "a"
    .quad   0
