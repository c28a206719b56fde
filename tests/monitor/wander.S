/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Each CPU takes its own random walk, and then calls a function that never
 * returns. The function waits, or with SPIN runs a delay and then an irregular
 * loop. Any AArch64 CPU can run this program.
 */
#define ROUNDS 30000
#define DELAY 0x800000
#define PSCI_CPU_ON 0xc4000003

.macro next_random
    eor     x20, x20, x20, lsl #13
    eor     x20, x20, x20, lsr #7
    eor     x20, x20, x20, lsl #17
.endm

    .globl _start, last_call, again
_start:
    mov     x19, #3
1:  ldr     x0, =PSCI_CPU_ON
    mov     x1, x19
    adr     x2, walk
    mov     x3, x19
    hvc     #0
    subs    x19, x19, #1
    b.ne    1b
    mov     x0, #0

walk:
    add     x20, x0, #1234
    mov     x21, #ROUNDS
1:  next_random
    tbz     x20, #3, 2f
    bl      leaf
2:  tbz     x20, #4, 3f
    adr     x1, leaf
    blr     x1
3:  tbz     x20, #5, 4f
    adr     x1, 4f
    br      x1
    udf     #0
4:  subs    x21, x21, #1
    b.ne    1b
last_call:
    bl      for_ever

leaf:
    tbz     x20, #6, 1f
    nop
1:  ret

for_ever:
#ifdef SPIN
    mov     x1, #DELAY
1:  subs    x1, x1, #1
    b.ne    1b
#endif
again:
#ifdef SPIN
    next_random
    and     x1, x20, #63
1:  subs    x1, x1, #1
    b.pl    1b
#else
    wfi
#endif
    b       again
