/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces for EL1 that change BRBE's controls while it records. */
#include "trace/annotate.inc"

#define BRBCR_ON (BRBCR_EXBRE | BRBCR_CC | BRBCR_MPRED | BRBCR_EXCEPTION)

.macro branches
    hop
    op      nop
    over    FORWARD_TAKEN, cbnz x0, 1f
    op      nop
.endm

.macro write reg, what, value
    op      movz x5, #((\value) & 0xffff)
    op      movk x5, #((\value) >> 16), lsl #16
2:  msr     \reg, x5
    note    2b, (RETIRES | \what), (\value)
    op      isb
    branches
.endm

.macro brbcr value
    write   BRBCR_EL1, WRITES_BRBCR, \value
.endm

.macro brbfcr value
    write   BRBFCR_EL1, WRITES_BRBFCR, \value
.endm

    .text
trace pausing, 1
    branches
    brbfcr  (BRBFCR_ALL | BRBFCR_PAUSED)
    brbfcr  BRBFCR_ALL
    end_with_brk

trace disabling, 1
    branches
    brbcr   (BRBCR_ON & ~BRBCR_EXBRE)
    brbcr   BRBCR_ON
    end_with_brk

trace toggling_cc, 1
    branches
    brbcr   (BRBCR_ON & ~BRBCR_CC)
    brbcr   BRBCR_ON
    end_with_brk

trace toggling_mpred, 1
    branches
    brbcr   (BRBCR_ON & ~BRBCR_MPRED)
    brbcr   BRBCR_ON
    end_with_brk

trace refiltering, 1
    branches
    brbfcr  BRBFCR_DIRECT
    brbfcr  0
    brbfcr  (BRBFCR_DIRECT | BRBFCR_ENI)
    end_with_brk

trace invalidating, 1
    branches
    step    (RETIRES | INVALIDATES), sys #1, c7, c2, #4
    op      isb
    branches
    end_with_brk

trace rewriting, 1
    branches
    brbcr   BRBCR_ON
    brbcr   (BRBCR_ON | BRBCR_FZP | BRBCR_E0BRE)
    brbfcr  (BRBFCR_ALL | BRBFCR_BANK(1))
    op      mrs x5, S2_1_C8_C0_0
    op      mrs x5, BRBFCR_EL1
    branches
    end_with_brk

label branches_apart
    sub     x1, x0, #2
    lsr     x1, x1, #1
    b       1f
1:  tbz     x0, #0, 2f
    nop
2:  subs    x1, x1, #1
    b.ne    2b
    b       3f
3:  ret
