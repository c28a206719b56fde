/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of AArch32 at EL0, as numbers, since this assembler has no A32. */
#include "annotate.inc"

#define LOAD    (RETIRES | LOADS)
#define STORE   (RETIRES | STORES)

.macro a32 what, word
    step    \what, .long \word
.endm

.macro t32 what, halfwords:vararg
    step    \what, .short \halfwords
.endm

/* Branches over an undefined instruction. */
.macro a32_over what, word
    a32     \what, \word
    .long   0xe7f000f0
.endm

.macro t32_over what, halfwords:vararg
    t32     \what, \halfwords
    .short  0xde00
.endm

.macro enter_t32
    a32_over JUMP(TYPE_CALL), 0xfa000000                // blx
.endm

    .text
trace a32_and_t32, AARCH32_EL0
    a32     RETIRES, 0xe280dc01                         // add sp, r0, #256
    a32     RETIRES, 0xe3a05002                         // mov r5, #2
    a32     RETIRES, 0xe3550002                         // cmp r5, #2
    a32     RETIRES, 0x13a06002                         // movne r6, #2
    a32     LOAD, 0xe5906000                            // ldr r6, [r0]
    a32     RETIRES, 0x15906000                         // ldrne r6, [r0]
    a32     STORE, 0x05806000                           // streq r6, [r0]
    a32     RETIRES, 0x15806000                         // strne r6, [r0]
    a32     LOAD, 0xe89000c0                            // ldm r0, {r6, r7}
    a32     STORE, 0xe88000c0                           // stm r0, {r6, r7}
    a32     LOAD, 0xe5926018                            // ldr r6, [r2, #24]
    a32     LOAD, 0xe1906f9f                            // ldrex r6, [r0]
    a32     (STORE | EXCLUSIVE), 0xe1807f96             // strex r7, r6, [r0]
    a32     RETIRES, 0xe2806040                         // add r6, r0, #64
    a32     RETIRES, 0xe1867f95                         // strex r7, r5, [r6]
    a32     LOAD, 0xed900b00                            // vldr d0, [r0]
    a32     STORE, 0xed800b00                           // vstr d0, [r0]
    a32     RETIRES, 0xf5d0f000                         // pld [r0]
    a32     RETIRES, 0xf57ff06f                         // isb
    a32     FORWARD_UNTAKEN, 0x1a000000                 // bne
    a32_over FORWARD_TAKEN, 0x0a000000                  // beq
    a32_over JUMP(TYPE_DIRECT), 0xea000000              // b
    a32_over JUMP(TYPE_CALL), 0xeb000000                // bl
    a32     RETIRES, 0xe28fe004                         // add lr, pc, #4
    a32_over JUMP(TYPE_RETURN), 0xe12fff1e              // bx lr
    a32     RETIRES, 0xe28f6004                         // add r6, pc, #4
    a32_over JUMP(TYPE_INDIRECT), 0xe12fff16            // bx r6
    a32     RETIRES, 0xe28f6004
    a32_over JUMP(TYPE_INDIRECT_CALL), 0xe12fff36       // blx r6
    a32     RETIRES, 0xe28f6008                         // add r6, pc, #8
    a32     STORE, 0xe52d6004                           // push {r6}
    a32_over (JUMP(TYPE_RETURN) | LOADS), 0xe49df004    // pop {pc}
    a32_over JUMP(TYPE_INDIRECT), 0xe28ff000            // add pc, pc, #0
    a32     (RETIRES | BRANCHES | TYPE_RETURN), 0x112fff1e      // bxne lr
    a32     (RETIRES | BRANCHES | TYPE_INDIRECT), 0x1590f000    // ldrne pc
    a32     RETIRES, 0x1f000000                         // svcne #0
2:  a32     RETIRES, 0xe2555001                         // subs r5, r5, #1
3:  a32     BACKWARD_TAKEN, 0x1afffffd                  // bne 2b
    note    2b, RETIRES
    note    3b, BACKWARD_UNTAKEN
    enter_t32
    t32     RETIRES, 0x2501                             // movs r5, #1
    t32     RETIRES, 0x2d01                             // cmp r5, #1
    t32     RETIRES, 0xbf0b                             // itete eq
    t32     LOAD, 0x6806                                // ldreq r6, [r0]
    t32     RETIRES, 0x6806                             // ldrne r6, [r0]
    t32     STORE, 0x6006                               // streq r6, [r0]
    t32     RETIRES, 0xf8c0, 0x6000                     // strne.w r6, [r0]
    t32     LOAD, 0xf8d0, 0x6000                        // ldr.w r6, [r0]
    t32     RETIRES, 0xf106, 0x0601                     // add.w r6, r6, #1
    t32     STORE, 0xb4c0                               // push {r6, r7}
    t32     LOAD, 0xbcc0                                // pop {r6, r7}
    t32     FORWARD_UNTAKEN, 0xd100                     // bne
    t32_over FORWARD_TAKEN, 0xd000                      // beq
    t32     FORWARD_UNTAKEN, 0xb105                     // cbz r5
    t32_over FORWARD_TAKEN, 0xb905                      // cbnz r5
    t32_over JUMP(TYPE_DIRECT), 0xe000                  // b
    t32     RETIRES, 0xbf18                             // it ne
    t32     FORWARD_UNTAKEN, 0xe000                     // bne
    t32     RETIRES, 0xbf08                             // it eq
    t32_over FORWARD_TAKEN, 0xe000                      // beq
    t32_over JUMP(TYPE_CALL), 0xf000, 0xf801            // bl
    t32     RETIRES, 0x2600                             // movs r6, #0
    t32     (JUMP(TYPE_INDIRECT) | LOADS), 0xe8df, 0xf006       // tbb [pc, r6]
    .short  1
    t32     RETIRES, 0xdf00                             // svc #0
    raise_here TYPE_SYSTEM_CALL
    end_trace

    .balign 4
trace a32_fault, AARCH32_EL0
    a32     LOAD, 0xe5906000                            // ldr r6, [r0]
    a32     RETIRES, 0xe1500000                         // cmp r0, r0
    a32     RETIRES, 0x15916000                         // ldrne r6, [r1]
    a32     (EXCEPTION | TYPE_DATA_FAULT), 0x05916000   // ldreq r6, [r1]
    .long   0xe5806000, 0xe5806000, 0xeafffffe          // never reached
    end_trace

trace t32_fault, AARCH32_EL0
    enter_t32
    t32     RETIRES, 0x4280                             // cmp r0, r0
    t32     RETIRES, 0xbf0b                             // itete eq
    t32     LOAD, 0x6806                                // ldreq r6, [r0]
    t32     RETIRES, 0x680e                             // ldrne r6, [r1]
    t32     (EXCEPTION | TYPE_DATA_FAULT), 0x600e       // streq r6, [r1]
    .short  0x6806, 0x6006, 0xe7fe                      // never reached
    end_trace

.macro a32_exception name, type, word
    .balign 4
    trace   \name, AARCH32_EL0
    a32     LOAD, 0xe5906000                            // ldr r6, [r0]
    a32     (EXCEPTION | \type), \word
    .long   0xe5806000, 0xeafffffe
    end_trace
.endm

    a32_exception a32_undefined, TYPE_TRAP, 0xe7f000f0
    a32_exception a32_bkpt, TYPE_INST_DEBUG, 0xe1200070
    a32_exception a32_wfi, TYPE_TRAP, 0xe320f003
    a32_exception a32_mrc, TYPE_TRAP, 0xee1e6f32        // CNTP_CTL
