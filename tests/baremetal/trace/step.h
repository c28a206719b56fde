/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a step of a trace does. For C and assembly. */
#ifndef STEP_H
#define STEP_H

/* BRBINF.TYPE */
#define TYPE_DIRECT         0x00
#define TYPE_INDIRECT       0x01
#define TYPE_CALL           0x02
#define TYPE_INDIRECT_CALL  0x03
#define TYPE_RETURN         0x05
#define TYPE_ERET           0x07
#define TYPE_CONDITIONAL    0x08
#define TYPE_SYSTEM_CALL    0x22
#define TYPE_TRAP           0x23
#define TYPE_SERROR         0x24
#define TYPE_INST_DEBUG     0x26
#define TYPE_DATA_DEBUG     0x27
#define TYPE_ALIGNMENT      0x2a
#define TYPE_INST_FAULT     0x2b
#define TYPE_DATA_FAULT     0x2c
#define TYPE_IRQ            0x2e
#define TYPE_FIQ            0x2f
#define TYPE_MASK           0x3f

#define RETIRES             0x00100
#define LOADS               0x00200
#define STORES              0x00400
#define BRANCHES            0x00800
#define TAKEN               0x01000
#define MISPREDICTED        0x02000     /* by the static predictor */
#define EXCEPTION           0x04000
#define WRITES_BRBCR        0x08000
#define WRITES_BRBFCR       0x10000
#define INVALIDATES         0x20000
#define CAPTURED            0x40000     /* set by expect_records() */
#define EXCLUSIVE           0x80000     /* such a store fails if stepped */
#define SKIPS_LOAD          0x100000    /* a load that fails its condition */
#define SKIPS_STORE         0x200000    /* such a store, or a failed STXR */
#define ACQUIRES            0x400000
#define RELEASES            0x800000
#define LSE                 0x1000000
#define COMPARES            0x2000000   /* with LSE */

/* At most one of these */
#define IS_ISB              0x10000000
#define IS_DSB              0x20000000
#define IS_DMB              0x30000000
#define IS_CSDB             0x40000000
#define WRITES_TTBR         0x50000000
#define WRITES_CONTEXTIDR   0x60000000
#define SYSTEM_MASK         0x70000000

#define JUMP(type)          (RETIRES | BRANCHES | TAKEN | (type))
#define FORWARD_TAKEN       (JUMP(TYPE_CONDITIONAL) | MISPREDICTED)
#define FORWARD_UNTAKEN     (RETIRES | BRANCHES | TYPE_CONDITIONAL)
#define BACKWARD_TAKEN      JUMP(TYPE_CONDITIONAL)
#define BACKWARD_UNTAKEN    (FORWARD_UNTAKEN | MISPREDICTED)

/* Where a step runs, besides EL0 to EL3. */
#define PROBE_EL            4           /* wherever the probe starts it */
#define AARCH32_EL0         5

/* x1 holds this when a trace starts. */
#define UNMAPPED            0x80000000

#endif
