@ SPDX-License-Identifier: GPL-2.0-or-later
@ Each P0 instruction of A32 and T32 (D4.4.2, D4.4.3), taken and not, at EL0.
@ r0 counts the rounds, and its low bits decide the conditions. r1 is a stack.
    .syntax unified
    .arch armv8-a
    .arm
    mov     sp, r1
round:
    tst     r0, #1
    beq     1f
    nop
1:  blne    a32_return
    bl      a32_pop
    blx     t32_all
    adr     r2, a32_load
    blxeq   r2
    tst     r0, #2
    adr     r2, 2f
    movne   pc, r2
    nop
2:  adr     r2, 3f
    bxeq    r2
    isb
3:  mcr     p15, 0, r0, c7, c5, 4       @ CP15ISB
    tst     r0, #1
    mcrne   p15, 0, r0, c7, c5, 4
    addeq   pc, pc, #0
    nop
    subs    r0, r0, #1
    bne     round
    svc     #0

a32_return:
    bx      lr
a32_pop:
    push    {r4, lr}
    popeq   {r4, pc}
    pop     {r4, pc}
a32_load:
    str     lr, [sp, #-4]!
    ldr     pc, [sp], #4

    .thumb
    .thumb_func
t32_all:
    push    {r4, lr}
    and     r3, r0, #1
    cbz     r3, 1f
    nop
1:  cbnz    r3, 2f
    nop.w
2:  tbb     [pc, r3]
3:  .byte   (4f - 3b) / 2, (5f - 3b) / 2
4:  nop
5:  tst     r0, #2
    beq.w   6f
    blx     a32_return
6:  it      ne
    blne    t32_return
    it      eq
    isbeq
    isb
    adr     r2, t32_return
    orr     r2, r2, #1
    blx     r2
    b.n     7f
    nop
7:  tst     r0, #4
    it      eq
    popeq   {r4, pc}
    pop.w   {r4, pc}

    .balign 4
    .thumb_func
t32_return:
    bx      lr
