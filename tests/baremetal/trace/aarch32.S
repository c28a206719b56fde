/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of AArch32 at EL0, as numbers, since this assembler has no A32. */
#include "annotate.inc"

#define LOAD        (RETIRES | LOADS)
#define STORE       (RETIRES | STORES)
#define NO_LOAD     (RETIRES | SKIPS_LOAD)
#define NO_STORE    (RETIRES | SKIPS_STORE)
#define ACQUIRE     (LOAD | ACQUIRES)
#define RELEASE     (STORE | RELEASES)
#define LDREX       (LOAD | EXCLUSIVE)
#define LDAEX       (ACQUIRE | EXCLUSIVE)
#define STREX       (STORE | EXCLUSIVE)
#define STLEX       (RELEASE | EXCLUSIVE)
#define FAILS       (NO_STORE | EXCLUSIVE)
#define ISB         (RETIRES | IS_ISB)
#define DSB         (RETIRES | IS_DSB)
#define DMB         (RETIRES | IS_DMB)
#define CSDB        (RETIRES | IS_CSDB)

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
    a32     NO_LOAD, 0x15906000                         // ldrne r6, [r0]
    a32     STORE, 0x05806000                           // streq r6, [r0]
    a32     NO_STORE, 0x15806000                        // strne r6, [r0]
    a32     LOAD, 0xe89000c0                            // ldm r0, {r6, r7}
    a32     STORE, 0xe88000c0                           // stm r0, {r6, r7}
    a32     LOAD, 0xe5926018                            // ldr r6, [r2, #24]
    a32     LDREX, 0xe1906f9f                           // ldrex r6, [r0]
    a32     STREX, 0xe1807f96                           // strex r7, r6, [r0]
    a32     RETIRES, 0xe2806040                         // add r6, r0, #64
    a32     FAILS, 0xe1867f95                           // strex r7, r5, [r6]
    a32     LOAD, 0xed900b00                            // vldr d0, [r0]
    a32     STORE, 0xed800b00                           // vstr d0, [r0]
    a32     RETIRES, 0xf5d0f000                         // pld [r0]
    a32     ISB, 0xf57ff06f                             // isb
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
    a32     (NO_LOAD | BRANCHES | TYPE_INDIRECT), 0x1590f000    // ldrne pc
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
    t32     NO_LOAD, 0x6806                             // ldrne r6, [r0]
    t32     STORE, 0x6006                               // streq r6, [r0]
    t32     NO_STORE, 0xf8c0, 0x6000                    // strne.w r6, [r0]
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

/* Exclusives, ordering and barriers, and the same with a failed condition */
    .balign 4
trace a32_ordering, AARCH32_EL0
    a32     RETIRES, 0xe2804040         // add r4, r0, #64
    a32     ACQUIRE, 0xe1906c9f         // lda r6, [r0]
    a32     ACQUIRE, 0xe1f06c9f         // ldah r6, [r0]
    a32     RELEASE, 0xe1c0fc96         // stlb r6, [r0]
    a32     LDREX, 0xe1906f9f           // ldrex r6, [r0]
    a32     STLEX, 0xe1805e96           // stlex r5, r6, [r0]
    a32     LDAEX, 0xe1d06e9f           // ldaexb r6, [r0]
    a32     STREX, 0xe1c05f96           // strexb r5, r6, [r0]
    a32     LDREX, 0xe1f06f9f           // ldrexh r6, [r0]
    a32     STLEX, 0xe1e05e96           // stlexh r5, r6, [r0]
    a32     LDAEX, 0xe1b06e9f           // ldaexd r6, r7, [r0]
    a32     STREX, 0xe1a05f96           // strexd r5, r6, r7, [r0]
    a32     FAILS, 0xe1845f96           // strex r5, r6, [r4]
    a32     FAILS, 0xe1a45e96           // stlexd r5, r6, r7, [r4]
    a32     LOAD, 0xe1c060d0            // ldrd r6, r7, [r0]
    a32     STORE, 0xe1c060f0           // strd r6, r7, [r0]
    a32     DMB, 0xf57ff05a             // dmb ishst
    a32     DSB, 0xf57ff04f             // dsb sy
    a32     DSB, 0xf57ff040             // ssbb
    a32     DSB, 0xf57ff044             // pssbb
    a32     ISB, 0xf57ff06f             // isb
    a32     CSDB, 0xe320f014            // csdb
    a32     ISB, 0xee076f95             // mcr p15, 0, r6, c7, c5, 4
    a32     DSB, 0xee076f9a             // mcr p15, 0, r6, c7, c10, 4
    a32     DMB, 0xee076fba             // mcr p15, 0, r6, c7, c10, 5
    a32     RETIRES, 0xe1500000         // cmp r0, r0
    a32     NO_LOAD, 0x11906e9f         // ldaexne r6, [r0]
    a32     NO_STORE, 0x11805e96        // stlexne r5, r6, [r0]
    a32     RETIRES, 0x1e076fba         // mcrne p15, 0, r6, c7, c10, 5
    a32     LDREX, 0x01906f9f           // ldrexeq r6, [r0]
    a32     STREX, 0x01805f96           // strexeq r5, r6, [r0]
    enter_t32
    t32     ACQUIRE, 0xe8d0, 0x6faf     // lda r6, [r0]
    t32     ACQUIRE, 0xe8d0, 0x6f9f     // ldah r6, [r0]
    t32     RELEASE, 0xe8c0, 0x6f8f     // stlb r6, [r0]
    t32     LDREX, 0xe850, 0x6f00       // ldrex r6, [r0]
    t32     STLEX, 0xe8c0, 0x6fe5       // stlex r5, r6, [r0]
    t32     LDAEX, 0xe8d0, 0x6fcf       // ldaexb r6, [r0]
    t32     STREX, 0xe8c0, 0x6f45       // strexb r5, r6, [r0]
    t32     LDREX, 0xe8d0, 0x6f5f       // ldrexh r6, [r0]
    t32     STLEX, 0xe8c0, 0x6fd5       // stlexh r5, r6, [r0]
    t32     LDAEX, 0xe8d0, 0x67ff       // ldaexd r6, r7, [r0]
    t32     STREX, 0xe8c0, 0x6775       // strexd r5, r6, r7, [r0]
    t32     FAILS, 0xe844, 0x6500       // strex r5, r6, [r4]
    t32     FAILS, 0xe8c4, 0x67f5       // stlexd r5, r6, r7, [r4]
    t32     LOAD, 0xe9d0, 0x6700        // ldrd r6, r7, [r0]
    t32     STORE, 0xe9c0, 0x6700       // strd r6, r7, [r0]
    t32     DMB, 0xf3bf, 0x8f5a         // dmb ishst
    t32     DSB, 0xf3bf, 0x8f4f         // dsb sy
    t32     DSB, 0xf3bf, 0x8f40         // ssbb
    t32     DSB, 0xf3bf, 0x8f44         // pssbb
    t32     ISB, 0xf3bf, 0x8f6f         // isb
    t32     CSDB, 0xf3af, 0x8014        // csdb
    t32     ISB, 0xee07, 0x6f95         // mcr p15, 0, r6, c7, c5, 4
    t32     DSB, 0xee07, 0x6f9a         // mcr p15, 0, r6, c7, c10, 4
    t32     DMB, 0xee07, 0x6fba         // mcr p15, 0, r6, c7, c10, 5
    t32     RETIRES, 0xbf1d             // ittte ne
    t32     NO_LOAD, 0xe850, 0x6f00     // ldrexne r6, [r0]
    t32     RETIRES, 0xf3bf, 0x8f5b     // dmbne ish
    t32     RETIRES, 0xf3bf, 0x8f6f     // isbne
    t32     DSB, 0xf3bf, 0x8f4b         // dsbeq ish
    t32     RETIRES, 0xdf00             // svc #0
    raise_here TYPE_SYSTEM_CALL
    end_trace

    .balign 4
trace a32_fault, AARCH32_EL0
    a32     LOAD, 0xe5906000                            // ldr r6, [r0]
    a32     RETIRES, 0xe1500000                         // cmp r0, r0
    a32     NO_LOAD, 0x15916000                         // ldrne r6, [r1]
    a32     (EXCEPTION | TYPE_DATA_FAULT), 0x05916000   // ldreq r6, [r1]
    .long   0xe5806000, 0xe5806000, 0xeafffffe          // never reached
    end_trace

trace t32_fault, AARCH32_EL0
    enter_t32
    t32     RETIRES, 0x4280                             // cmp r0, r0
    t32     RETIRES, 0xbf0b                             // itete eq
    t32     LOAD, 0x6806                                // ldreq r6, [r0]
    t32     NO_LOAD, 0x680e                             // ldrne r6, [r1]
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
