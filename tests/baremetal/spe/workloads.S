/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code to be sampled. x0 points to data; see run_workload(). */
#include "asm.h"
#include "registers.h"

    .arch_extension memtag
    .text
/* MIX_LENGTH is prime to 256, so that samples visit each place in turn. */
label mix
    ldr     x4, [x0]
    str     x4, [x0, #8]
    ldadd   xzr, x4, [x0]
    add     x4, x4, #1
    cbnz    xzr, mix                // not taken, and so mispredicted
    cbnz    xzr, 1f                 // not taken
1:  cbz     xzr, 2f                 // taken, and so mispredicted
2:  subs    x1, x1, #1
    b.ne    mix
    ret

label sled
    .rept   SLED_LENGTH - 2
    nop
    .endr
    subs    x1, x1, #1
    b.ne    sled
    ret

/*
 * As long as mix(), but QEMU has to restart some of it. It runs from a
 * writable page, reads a device and writes over one of its own instructions.
 */
    .balign 4096
label awkward
    mov     x5, #0x9000000
    ldr     w4, [x5, #0x18]         // the UART's flags
    adr     x6, 1f
    ldr     w4, [x6]
    str     w4, [x6]
1:  nop
    mrs     x4, cntvct_el0
    subs    x1, x1, #1
    b.ne    awkward
    ret

label four_instructions
    nop
    nop
    subs    x1, x1, #1
    b.ne    four_instructions
    ret

label signed_load
    pacdza  x0
    ldraa   x4, [x0, #24]
    ret

label load
    ldr     x4, [x0, #24]
    ret

label unprivileged_load
    msr     pan, #1
    ldtr    x4, [x0, #24]
    msr     pan, #0
    ret

/* In A32 */
label aarch32_sled
    .rept   300
    .inst   0xe320f000              // nop
    .endr
    .inst   0xef000000              // svc #0

label tagged_load
    orr     x0, x0, #0x3c00000000000000
    ldr     x4, [x0, #24]
    ret

label two_branches
    b       1f
    udf     #0
1:  cbnz    xzr, 2f
    b       2f
    udf     #0
2:  ret

/* The call and the return each follow a taken branch. */
label guarded_call
    b       1f
1:  bl      2f
    brk     #0
2:  ret

label jump_to_zero
    br      xzr

label faulting_store
    nop
    str     x4, [x0, #4096]         // the next page is not mapped
    ret

label undefined
    nop
    udf     #0

label system_call
    nop
    svc     #0

label bad_return
    eor     x30, x30, #1 << 54
    retaa

label jump_to_nothing
    add     x0, x0, #4096
    br      x0

/* The next two routines take the SPSR in x1. */
label branch_and_return
    b       exception_return
label exception_return
    adr     x4, 1f
    msr     elr_el1, x4
    msr     spsr_el1, x1
    eret
    udf     #0
1:  ret

/*
 * One Operation (see spe.h). The instruction is the fifth, and
 * "1f" and x5 are its third successor. where is an offset from x0 or from the
 * instruction, or -1.
 */
.macro operation class, subclass, events, where, insn:vararg
    .text
8:  mov     x9, x30
    adr     x5, 1f
    ptrue   p0.b
    cmp     x2, x3
    \insn
    nop
    nop
1:  ret     x9
    .section .rodata.names, "a"
9:  .asciz  "\insn"
    .section .rodata.operations, "a"
    .quad   9b, 8b, \class, \subclass, EVENT_RETIRED | \events, \where
.endm

.macro other subclass, insn:vararg
    operation CLASS_OTHER, \subclass, 0, -1, \insn
.endm

.macro conditional events, insn:vararg
    operation CLASS_OTHER, 1, \events, -1, \insn
.endm

.macro memory subclass, offset, insn:vararg
    operation CLASS_MEMORY, \subclass, 0, \offset, \insn
.endm

.macro branch subclass, events, offset, insn:vararg
    operation CLASS_BRANCH, \subclass, \events, \offset, \insn
.endm

#define TAKEN_FORWARD   0x80        // mispredicted
#define NOT_TAKEN       0x40

    .section .rodata.operations, "a"
    .balign 8
label operations
    other   0, add x4, x2, x3
    other   0, nop
    other   0, fmul d0, d1, d2
    other   0, mrs x4, tpidr_el0
    other   0, isb
    other   0, prfm pldl1keep, [x0]
    other   0x28, prfd pldl1keep, p0, [x0]
    other   0, dc civac, x0
    other   0, adc x4, x2, x3
    other   0x28, sel z0.b, p0, z1.b, z2.b

    /* The flags are those of 2 - 3. */
    .irp    cond, ne, lo, mi, vc, ls, lt, le, al, nv
    conditional 0, csel x4, x2, x3, \cond
    .endr
    .irp    cond, eq, hs, pl, vs, hi, ge, gt
    conditional NOT_TAKEN, csel x4, x2, x3, \cond
    .endr
    conditional 0, ccmp x2, x3, #0, ne
    conditional NOT_TAKEN, ccmn w2, #1, #0, eq
    conditional NOT_TAKEN, csneg w4, w2, w3, eq
    conditional NOT_TAKEN, cset x4, ne      // a CSINC on the opposite
    conditional 0, fcsel d0, d1, d2, lt
    conditional NOT_TAKEN, fcsel s0, s1, s2, ge
    conditional NOT_TAKEN, fccmpe d0, d1, #0, eq

    memory  0x00, 16, ldr x4, [x0, #16]
    memory  0x00, 3, ldrsb x4, [x0, x3]
    memory  0x00, 0, ldr x4, [x0], #8
    memory  0x00, 32, ldp x4, x6, [x0, #32]
    memory  0x00, 5, ldur w4, [x0, #5]
    memory  0x01, 24, str x4, [x0, #24]!
    memory  0x01, 48, stp x4, x6, [x0, #48]
    memory  0x04, 64, ldr q0, [x0, #64]
    memory  0x04, 0, ld2 {v0.4s, v1.4s}, [x0]
    memory  0x05, 8, str d0, [x0, #8]
    memory  0x05, 32, stp q0, q1, [x0, #32]
    memory  0x0a, 0, ldxr x4, [x0]
    memory  0x1a, 0, ldaxr x4, [x0]
    memory  0x12, 0, ldar x4, [x0]
    memory  0x12, 0, ldapr x4, [x0]
    memory  0x13, 0, stlr x4, [x0]
    memory  0x13, 8, stlur x4, [x0, #8]
    memory  0x06, 0, ldadd x2, x4, [x0]
    memory  0x16, 0, swpal x2, x4, [x0]
    memory  0x06, 0, cas x2, x4, [x0]
    memory  0x07, 0, stadd x2, [x0]
    memory  0x17, 0, staddl x2, [x0]
    memory  0x07, 0, ldadda x2, xzr, [x0]
    memory  0x0b, 0, stxr w4, x2, [x0]
    memory  0x2c, 16, ldnf1b z0.b, p0/z, [x0, #1, mul vl]
    memory  0x28, 0, ldr z0, [x0]
    memory  0x29, 0, str z0, [x0]
    memory  0x11, 0, dc zva, x0
    /* D18.2.7 reserves these instructions' subclasses until FEAT_SPEv1p3. */
    memory  0x11, 0, dc gva, x0
    memory  0x11, 0, dc gzva, x0
    memory  0x11, 32, stg x0, [x0, #32]
    memory  0x11, 0, stz2g x0, [x0], #32
    memory  0x10, 48, ldg x4, [x0, #48]
    memory  0x01, 16, stgp x2, x3, [x0, #16]
    memory  0x11, 0, .inst 0x19c30440       // setp [x0]!, x2!, x3

    branch  0, 0, 12, b 1f
    branch  0, 0, 12, bl 1f
    branch  2, 0, 12, br x5
    branch  2, 0, 12, blr x5
    branch  2, 0, 12, ret x5
    branch  1, TAKEN_FORWARD, 12, b.ne 1f
    branch  1, TAKEN_FORWARD, 12, cbnz x2, 1f
    branch  1, TAKEN_FORWARD, 12, tbnz x2, #1, 1f
    branch  1, NOT_TAKEN, 4, b.eq 1f
    branch  1, NOT_TAKEN, 4, cbz x2, 1f
    branch  1, NOT_TAKEN, 4, tbz x2, #1, 1f
    .quad   0
