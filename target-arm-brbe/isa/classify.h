/*
 * What an A64 instruction is, and how it forms its address, from its encoding
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ISA_CLASSIFY_H
#define TARGET_ARM_BRBE_ISA_CLASSIFY_H

#include "details.h"
#include "insn.h"

typedef enum A64BranchForm {
    FORM_PLAIN,                 /* in Armv8.0 */
    FORM_CONSISTENT,            /* BC.cond */
    FORM_COMPARE,               /* CB<cc>, CBB<cc>, CBH<cc> */
    FORM_COMPARE_IMMEDIATE,
    FORM_AUTHENTICATED,         /* with a modifier of 0 or an implied one */
    FORM_WITH_MODIFIER,
} A64BranchForm;

typedef struct A64Branch {
    BranchKind kind;            /* not meaningful with INSN_ERET */
    int64_t offset;             /* if direct */
    /* The operands of the forms that are not plain */
    A64BranchForm form;
    uint8_t first, second;      /* registers; the second may be an immediate */
    uint8_t size;               /* log2 of the bytes compared */
    bool key_b;
} A64Branch;

typedef enum A64AddressMode {
    ADDRESS_OFFSET,             /* base + offset + index */
    ADDRESS_AUTHENTICATED,      /* likewise, with the base's PAC removed */
    ADDRESS_GATHER,             /* likewise, plus one element of a vector */
    ADDRESS_ZERO_BLOCK,         /* likewise, rounded down to DC ZVA's block */
    ADDRESS_BULK_PROLOGUE,      /* CPYP, SETP: "size" bytes, base to target */
    ADDRESS_BULK_REST,
    ADDRESS_GCS_SWITCH,         /* GCSSS2: reads base, writes at new target */
} A64AddressMode;

/* Register numbers beyond X0 to X30 */
enum { REG_SP = 31, REG_ZERO, REG_PC, REG_GCSPR };

typedef enum A64Extend { EXTEND_NONE, EXTEND_UXTW, EXTEND_SXTW } A64Extend;

typedef enum A64Predication {
    PREDICATION_MASK,
    PREDICATION_COUNTER,
    PREDICATION_ANY,            /* a mask, and one access serves all elements */
} A64Predication;

/* The governing predicate of an instruction that is INSN_PREDICATED */
typedef struct A64Predicate {
    A64Predication how;
    uint8_t reg;
    uint8_t second;             /* a tile's column predicate; otherwise reg */
    uint8_t esz;                /* log2 of the bytes in an element */
    uint8_t vectors;            /* how many a predicate-as-counter spans */
} A64Predicate;

/* How to compute the lowest address that a load or store accesses */
typedef struct A64Address {
    A64AddressMode mode;
    uint8_t base, index, target, size;      /* registers */
    int32_t offset;
    int32_t vl_eighths;         /* further offset, in eighths of a vector */
    int32_t svl_units;          /* further offset, in streaming vectors */
    /* extend and shift apply to a gather's element, or else to the index. */
    A64Extend extend;
    uint8_t shift;
    uint8_t vector;
    bool first_fault;           /* only the first active element is certain */
    /* Only for SVE and SME, predicated or not */
    uint8_t element_bytes;      /* bytes in memory per predicate element */
    uint8_t vector_bytes;       /* bytes of the vector accessed; 0 for all */
} A64Address;

typedef struct A64Insn {
    uint32_t traits;
    uint32_t details;           /* a bit for each InsnDetail */
    uint8_t condition;          /* if the encoding has a condition field */
    A64Branch branch;
    A64Address address;
    A64Predicate predicate;
} A64Insn;

/*
 * Classifies the A64 instruction @word. @gcs tells whether the guarded control
 * stack is enabled. An UNDEFINED encoding may be classified as a neighbouring
 * instruction, and an encoding that matches no pattern has no traits.
 */
A64Insn a64_classify(uint32_t word, bool gcs);

#endif
