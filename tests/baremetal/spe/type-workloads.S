/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One instruction of each type, for types.c */
#include "asm.h"
#include "registers.h"

#define B       PMSFCR_B
#define LD      PMSFCR_LD
#define ST      PMSFCR_ST
#define FP      PMSFCR_FP
#define SIMD    PMSFCR_SIMD
#define PARTIAL EVENT_PARTIAL
#define EMPTY   (EVENT_PARTIAL | EVENT_EMPTY)

    .arch_extension memtag
    .arch_extension sme

/*
 * Assembles one Typed (see types.h). The instruction is the seventh. p0 is
 * full, p1 has every fourth byte, and p2 is empty; p8 counts 3 words.
 */
.macro typed class, v1p2, v1p4, types, events, insn:vararg
    .text
8:  .if streaming
    smstart
    .else
    adr     x5, 1f
    .endif
    mov     x9, x30
    ptrue   p0.b
    ptrue   p1.s
    pfalse  p2.b
    .if streaming
    .inst   0x25a347f0              // whilelt pn8.s, xzr, x3, vlx2
    .else
    dup     z1.d, #0
    .endif
    \insn
1:  smstop
    ret     x9
    .section .rodata.names, "a"
9:  .asciz  "\insn"
    .section .rodata.typed, "a"
    .quad   9b, 8b, \class, \v1p2, \v1p4, \types, EVENT_RETIRED | \events
.endm

#define OTHER   typed CLASS_OTHER,
#define MEMORY  typed CLASS_MEMORY,
#define BRANCH  typed CLASS_BRANCH,

/* The payloads are those of D18.2.7, for vectors of 256 bits. */
    .section .rodata.typed, "a"
    .balign 8
label typed_operations
    .set streaming, 0
    OTHER   0x00, 0x00, 0, 0, add x4, x2, x3
    OTHER   0x00, 0x02, FP, 0, fmul d0, d1, d2
    OTHER   0x01, 0x03, FP, 0, fcsel d0, d1, d2, al
    OTHER   0x00, 0x04, SIMD, 0, add v0.4s, v1.4s, v2.4s
    OTHER   0x00, 0x06, SIMD | FP, 0, fmla v0.4s, v1.4s, v2.4s
    OTHER   0x00, 0x00, 0, 0, cntb x4
    OTHER   0x38, 0x38, SIMD, 0, add z0.b, z1.b, z2.b
    OTHER   0x38, 0x38, SIMD, 0, uaddv d0, p2, z1.b
    OTHER   0x3c, 0x3c, SIMD, 0, add z0.s, p1/m, z0.s, z2.s
    OTHER   0x3c, 0x3c, SIMD, PARTIAL, add z0.h, p1/m, z0.h, z2.h
    OTHER   0x3e, 0x3e, SIMD | FP, EMPTY, fadd z0.s, p2/m, z0.s, z2.s

    MEMORY  0x00, 0x00, LD, 0, ldr x4, [x0]
    MEMORY  0x06, 0x06, LD | ST, 0, ldadd x2, x4, [x0]
    MEMORY  0x04, 0x04, LD | FP, 0, ldr d0, [x0]
    MEMORY  0x05, 0x05, ST | SIMD, 0, stp q0, q1, [x0]
    MEMORY  0x04, 0x04, LD | SIMD, 0, ld1r {v0.4s}, [x0]
    MEMORY  0x3c, 0x3c, LD | SIMD, 0, ld1b z0.s, p1/z, [x0]
    MEMORY  0x3c, 0x3c, LD | SIMD, PARTIAL, ld1b z0.b, p1/z, [x0]
    MEMORY  0x3d, 0x3d, ST | SIMD, EMPTY, st1d z0.d, p2, [x0]
    MEMORY  0xbc, 0xbc, LD | SIMD, 0, ld1d z0.d, p0/z, [x0, z1.d]
    MEMORY  0x39, 0x39, ST | SIMD, 0, str p2, [x0]
    MEMORY  0x10, 0x14, LD, 0, ldg x4, [x0]
    MEMORY  0x11, 0x15, ST, 0, st2g x0, [x0]
    MEMORY  0x11, 0x11, ST, 0, stzg x0, [x0]
    MEMORY  0x11, 0x11, ST, 0, dc zva, x0
    MEMORY  0x11, 0x25, ST, 0, .inst 0x19c30440     // setp [x0]!, x2!, x3

    BRANCH  0x00, 0x18, B, 0, b 1f
    BRANCH  0x00, 0x08, B, 0, bl 1f
    BRANCH  0x02, 0x1a, B, 0, br x5
    BRANCH  0x02, 0x0a, B, 0, blr x5
    BRANCH  0x02, 0x12, B, 0, ret x5
    BRANCH  0x01, 0x19, B, EVENT_NOT_TAKEN, cbz x2, 1f

    .set streaming, 1
    OTHER   0x00, 0x00, SIMD, 0, zero {za}
    OTHER   0x00, 0x02, SIMD | FP, 0, fmopa za0.s, p0/m, p1/m, z0.s, z1.s
    OTHER   0x00, 0x00, SIMD, PARTIAL, smopa za0.s, p0/m, p1/m, z0.b, z1.b
    /* ld1w {z0.s, z1.s}, pn8/z, [x0] */
    MEMORY  0x3c, 0x3c, LD | SIMD, PARTIAL, .inst 0xa0404000
    .quad   0
