/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for progress.c. x0 points at a word. */
#include "asm.h"

    .text
/* Adds 1 to the word, x1 times. */
label add_exclusively
1:  ldxr    w2, [x0]
    add     w2, w2, #1
    stxr    w3, w2, [x0]
    cbnz    w3, 1b
    subs    x1, x1, #1
    b.ne    1b
    brk     #0

label add_exclusively_a32
    .long   0xe1902f9f              // ldrex r2, [r0]
    .long   0xe2822001              // add r2, r2, #1
    .long   0xe1803f92              // strex r3, r2, [r0]
    .long   0xe3530000              // cmp r3, #0
    .long   0x1afffffa              // bne
    .long   0xe2511001              // subs r1, r1, #1
    .long   0x1afffff8              // bne
    .long   0xe1200070              // bkpt

/* The next two routines begin a retry at their LDXR, and never finish it. */
label retry_and_run_on
    stxr    w3, w2, [x0]
    ldxr    w2, [x0]
    .rept   200
    nop
    .endr
    brk     #0

label retry_and_sleep
    stxr    w3, w2, [x0]
    ldxr    w2, [x0]
    wfi
    brk     #0
