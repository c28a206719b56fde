/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of every A64 branch instruction. */
#include "annotate.inc"

#define CB_GT 0
#define CB_GE 1                     /* LT with an immediate */
#define CB_HI 2
#define CB_HS 3                     /* LO with an immediate */
#define CB_EQ 6
#define CB_NE 7

/* FEAT_CMPBR, which the assembler lacks. "other" is in bits 20 to 14. */
.macro cb form, cc, rt, other, words = 2
    .inst   (\form) | (\cc << 21) | (\other) | ((\words & 0x1ff) << 5) | \rt
.endm

.macro cb_registers form, cc, untaken_rm, taken_rt, taken_rm
    step    FORWARD_UNTAKEN, cb \form, \cc, 5, (\untaken_rm << 16)
    over    FORWARD_TAKEN, cb \form, \cc, \taken_rt, (\taken_rm << 16)
.endm

.macro cb_immediate form, cc, taken, untaken
    step    FORWARD_UNTAKEN, cb \form, \cc, 6, (\untaken << 15)
    over    FORWARD_TAKEN, cb \form, \cc, 6, (\taken << 15)
.endm

/* Jumps through reg, once "prepare" (a NOP, or a PAC) has run. */
.macro via reg, type, prepare, insn:vararg
    op      adr \reg, 1f
    op      \prepare
    over    JUMP(\type), \insn
.endm

/* A loop that counts x5 down, and is closed by a branch to label 2. */
.macro count_down rounds, insn:vararg
    op      mov x5, #\rounds
2:  subs    x5, x5, #1
3:  \insn
    .rept   \rounds - 1
    note    2b, RETIRES
    note    3b, BACKWARD_TAKEN
    .endr
    note    2b, RETIRES
    note    3b, BACKWARD_UNTAKEN
.endm

    .text
trace direct_branches
    hop
    op      nop
    over    JUMP(TYPE_CALL), bl 1f
    step    JUMP(TYPE_DIRECT), b 1f             // to the next instruction
1:  step    JUMP(TYPE_CALL), bl 1f
1:  step    JUMP(TYPE_DIRECT), b 4f
2:  b       5f
3:  bl      2b
4:  step    JUMP(TYPE_DIRECT), b 3b             // and backwards
    note    3b, JUMP(TYPE_CALL)
    note    2b, JUMP(TYPE_DIRECT)
5:  end_with_brk

trace conditions
    op      cmp x0, x0
    .irp    form, b, bc
    .irp    cond, eq, cs, pl, vc, ls, ge, le, al, nv
    over    FORWARD_TAKEN, \form\().\cond 1f
    .endr
    .irp    cond, ne, cc, mi, vs, hi, lt, gt
    step    FORWARD_UNTAKEN, \form\().\cond 9f
    .endr
    .endr
    step    FORWARD_TAKEN, b.eq 1f              // to the next instruction
1:  step    FORWARD_UNTAKEN, b.ne 1f
1:  end_with_brk
9:  udf     #0

trace compare_branches
    op      mov x5, #1
    op      mov x6, #2
    op      mov x7, #1
    .irp    width, w, x
    over    FORWARD_TAKEN, cbz \width\()zr, 1f
    over    FORWARD_TAKEN, cbnz \width\()5, 1f
    over    FORWARD_TAKEN, tbz \width\()5, #1, 1f
    over    FORWARD_TAKEN, tbnz \width\()5, #0, 1f
    step    FORWARD_UNTAKEN, cbz \width\()5, 9f
    step    FORWARD_UNTAKEN, cbnz \width\()zr, 9f
    step    FORWARD_UNTAKEN, tbz \width\()5, #0, 9f
    step    FORWARD_UNTAKEN, tbnz \width\()5, #1, 9f
    .endr
    // Word, doubleword, byte and halfword
    .irp    form, 0x74000000, 0xf4000000, 0x74008000, 0x7400c000
    .irp    cc, CB_GT, CB_GE, CB_HI, CB_HS
    cb_registers \form, \cc, 6, 6, 5
    .endr
    cb_registers \form, CB_EQ, 6, 5, 7
    cb_registers \form, CB_NE, 7, 5, 6
    .endr
    .irp    form, 0x75000000, 0xf5000000
    cb_immediate \form, CB_GT, 1, 3
    cb_immediate \form, CB_GE, 3, 1
    cb_immediate \form, CB_HI, 1, 3
    cb_immediate \form, CB_HS, 3, 1
    cb_immediate \form, CB_EQ, 2, 1
    cb_immediate \form, CB_NE, 1, 2
    .endr
    end_with_brk
9:  udf     #0

/* The opcode decides the type, whatever the register. */
trace indirect_branches
    .irp    reg, x5, x16, x30
    via     \reg, TYPE_INDIRECT, nop, br \reg
    via     \reg, TYPE_INDIRECT_CALL, nop, blr \reg
    via     \reg, TYPE_RETURN, nop, ret \reg
    .endr
    end_with_brk

trace pac_branches
    .irp    key, a, b
    via     x30, TYPE_INDIRECT, paci\key\()sp, bra\key x30, sp
    via     x30, TYPE_INDIRECT, paci\key\()z, bra\key\()z x30
    via     x30, TYPE_INDIRECT_CALL, paci\key\()sp, blra\key x30, sp
    via     x30, TYPE_INDIRECT_CALL, paci\key\()z, blra\key\()z x30
    via     x30, TYPE_RETURN, paci\key\()sp, reta\key
    .endr
    end_with_brk

trace loops
    count_down 12, b.ne 2b
    count_down 3, bc.ne 2b
    count_down 3, cbnz x5, 2b
    count_down 2, tbnz x5, #0, 2b
    count_down 3, cb 0xf4000000, CB_NE, 5, (31 << 16), -1
    count_down 3, cb 0xf5000000, CB_NE, 5, 0, -1
    step    JUMP(TYPE_DIRECT), b 3f
2:  b       4f
3:  step    BACKWARD_TAKEN, b.al 2b
    note    2b, JUMP(TYPE_DIRECT)
4:  end_with_brk

trace every_type
    .rept   2
    hop
    via     x5, TYPE_INDIRECT, nop, br x5
    over    JUMP(TYPE_CALL), bl 1f
    via     x5, TYPE_INDIRECT_CALL, nop, blr x5
    via     x30, TYPE_RETURN, nop, ret
    over    FORWARD_TAKEN, cbnz x0, 1f
    over    FORWARD_TAKEN, b.al 1f
    via     x30, TYPE_INDIRECT, paciaz, braaz x30
    via     x30, TYPE_INDIRECT_CALL, paciasp, blraa x30, sp
    via     x30, TYPE_RETURN, paciasp, retaa
    .endr
    end_with_brk

.macro hop_to_page_end words
    step    JUMP(TYPE_DIRECT), b 1f
    .balign 4096
    .skip   4096 - 4 * \words
1:
.endm

/* All of these end a translation block, but only some are branches. */
trace page_crossings
    does    IS_ISB, isb
    op      sb
    does    IS_DSB, dsb sy
    hop_to_page_end 2
    .rept   4
    op      nop
    .endr
    hop_to_page_end 1
    step    FORWARD_UNTAKEN, cbz x0, 1f
1:  hop_to_page_end 1
    step    FORWARD_TAKEN, cbnz x0, 1f
1:  hop_to_page_end 1
    does    IS_ISB, isb
    end_with_brk

/* Needs TCR_EL1.TBI0, and EL1 for the ERET. */
#define TAG_IT(reg) op movk reg, 0x5a00, lsl 48
trace tagged_targets, 1
    op      adr x5, 1f
    TAG_IT(x5)
    over    JUMP(TYPE_INDIRECT), br x5
    op      adr x5, 1f
    TAG_IT(x5)
    over    JUMP(TYPE_INDIRECT_CALL), blr x5
    op      adr x5, 1f
    TAG_IT(x5)
    op      msr elr_el1, x5
    op      mov x6, #SPSR_DAIF
    op      msr spsr_el1, x6
    over    JUMP(TYPE_ERET), eret
    at_el   0
    op      adr x30, 1f
    TAG_IT(x30)
    over    JUMP(TYPE_RETURN), ret
    end_with_brk

/* 140 taken branches, no two alike. Every step is a place to start. */
/* A load, and one of three kinds of conditional branch to label 8 */
.macro rung number, taken
    load    ldr x5, [x0]
    .if     \taken && \number % 3 == 0
    step    FORWARD_TAKEN, b.eq 8f
    .elseif \taken && \number % 3 == 1
    step    FORWARD_TAKEN, cbnz x0, 8f
    .elseif \taken
    step    FORWARD_TAKEN, tbz x0, #0, 8f
    .elseif \number % 3 == 0
    step    FORWARD_UNTAKEN, b.ne 8f
    .elseif \number % 3 == 1
    step    FORWARD_UNTAKEN, cbz x0, 8f
    .else
    step    FORWARD_UNTAKEN, tbnz x0, #0, 8f
    .endif
.endm

/*
 * Runs of conditional branches, each left one branch later than the last. A TB
 * that goes on past a branch takes in the code after it, which must not count.
 */
    .balign 1024
trace side_exits
label side_exits_code
    op      cmp x0, x0
    .irp    exit, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    .set    rungs, 0
    .rept   \exit
    rung    rungs, 0
    .set    rungs, rungs + 1
    .endr
    rung    rungs, 1
    str     x5, [x0]
    nop
    b.ne    .
    udf     #0
8:
    .endr
    end_with_brk

trace ladder
    .rept   70
    hop
    op      nop
    over    FORWARD_TAKEN, cbnz x0, 1f
    .endr
    end_with_brk
