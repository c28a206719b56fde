/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Blocks that are typical of hot code, each a row of the table.
 *
 * A block starts with x0 at 64 bytes of zeroed data, x1 = 3, x2 at a BRK, and
 * on the stack a frame that returns to a BRK. Each of its instructions must
 * run, and then a BRK or an SVC.
 *
 * Only one table serves all x86-64 hosts, so avoid the vector instructions for
 * which TCG would use AVX-512 or GFNI: BSL, ORN, shifts and the like.
 */
#include "asm.h"

/* Starts a block that runs at this EL, and adds its Block to blocks[]. */
.macro block name, el
    .pushsection .rodata.names, "a"
7:  .asciz  "\name"
    .popsection
    .pushsection .rodata.blocks, "a"
    .quad   7b
    .long   8f - block_pages, 9f - block_pages, \el, 0
    .popsection
8:
.endm

.macro end_block
9:  brk     #0
.endm

    .section .rodata.blocks, "a"
    .balign 8
label blocks

    .text
    .balign 4096
label block_pages

block counted-loop, 0
1:  add     x4, x4, x1
    subs    x1, x1, #1
    b.ne    1b
end_block

block compare-branch, 0
    cmp     w1, #5
    b.lt    near
end_block

block cbz, 1
    cbz     x1, near
end_block

block tbz, 1
    tbz     w1, #3, near
end_block

block load-store, 1
    ldr     x4, [x0, #8]
    ldrb    w5, [x0, x1]
    add     x4, x4, x5
    str     x4, [x0, #16]
    str     w5, [x0, #24]
    b       near
end_block

block prologue, 1
    paciasp
    stp     x29, x30, [sp, #-32]!
    mov     x29, sp
    stp     x19, x20, [sp, #16]
    mov     x19, x0
    b       near
end_block

block epilogue, 1
    ldp     x19, x20, [sp, #16]
    ldp     x29, x30, [sp], #32
    autiasp
    ret
end_block

block return, 0
    mov     w0, #0
    ret
end_block

block direct-call, 1
    mov     x0, x19
    bl      near
end_block

block indirect-call, 1
    mov     x0, x19
    blr     x2
end_block

block other-page, 1
    b       far
end_block

/* As Linux reads a field of "current" */
block sp-el0, 1
    mrs     x4, sp_el0
    ldr     w5, [x4, #-8]
    b       near
end_block

block irq-save, 1
    mrs     x4, daif
    msr     daifset, #3
    b       near
end_block

block irq-restore, 1
    msr     daif, x1
    b       near
end_block

block atomic, 1
    ldaddal w1, w4, [x0]
    b       near
end_block

block exclusive, 1
1:  ldxr    w4, [x0]
    add     w4, w4, w1
    stlxr   w5, w4, [x0]
    cbnz    w5, 1b
end_block

block svc, 0
    mov     x8, #64
    svc     #0
end_block

block float, 0
    ldr     d0, [x0]
    fmadd   d1, d0, d0, d1
    fcmp    d1, #0.0
    b.gt    near
end_block

block simd, 0
    ldr     q0, [x0]
    add     v1.4s, v1.4s, v0.4s
    eor     v0.16b, v0.16b, v1.16b
    str     q0, [x0, #16]
    b       near
end_block

near:
    brk     #0

    /* The second page. The .org fails if the blocks outgrow the first. */
    .org    block_pages + 4096
far:
    brk     #0

/* Unlike BR, the RET leaves BTYPE at 0 in the block's TB flags. */
label enter_block
    adr     x2, far
    mov     x30, x2
    paciasp
    stp     x29, x30, [sp, #-32]!
    mov     x30, x2
    ret     x3

    .section .rodata.blocks, "a"
label blocks_end
