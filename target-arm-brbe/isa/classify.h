/*
 * The classification of A64 instructions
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
    BranchKind kind;            /* unless INSN_ERET */
    int64_t offset;             /* if direct */
    /* The operands of the forms that are not plain */
    A64BranchForm form;
    uint8_t first, second;      /* registers; the second may be an immediate */
    uint8_t size;               /* log2 of the bytes compared */
    bool key_b;
} A64Branch;

typedef enum A64AddressMode {
    ADDRESS_OFFSET,             /* base + offset + index */
    ADDRESS_AUTHENTICATED,      /* the same, once the base has lost its PAC */
    ADDRESS_GATHER,             /* the same, plus any one element of a vector */
    ADDRESS_ZERO_BLOCK,         /* the same, rounded down to DC ZVA's block */
    ADDRESS_BULK_PROLOGUE,      /* reads at base, writes at target; see size */
    ADDRESS_BULK_REST,
    ADDRESS_GCS_SWITCH,         /* reads at base, writes where target ends up */
} A64AddressMode;

/* Besides X0 to X30 */
enum { REG_SP = 31, REG_ZERO, REG_PC, REG_GCSPR };

typedef enum A64Extend { EXTEND_NONE, EXTEND_UXTW, EXTEND_SXTW } A64Extend;

typedef enum A64Predication {
    PREDICATION_MASK,
    PREDICATION_COUNTER,
    PREDICATION_ANY,            /* a mask, and one access serves all elements */
} A64Predication;

/* What governs an instruction that is INSN_PREDICATED */
typedef struct A64Predicate {
    A64Predication how;
    uint8_t reg;
    uint8_t second;             /* that of a tile's columns; else the same */
    uint8_t esz;                /* log2 of the bytes in an element */
    uint8_t vectors;            /* that a counter spans */
} A64Predicate;

/* Where the lowest access of a load or store is */
typedef struct A64Address {
    A64AddressMode mode;
    uint8_t base, index, target, size;      /* registers */
    int32_t offset;
    int32_t vl_eighths;         /* more offset, by the current vector length */
    int32_t svl_units;          /* and by the streaming one */
    /* These two apply to a gather's element, or else to the index. */
    A64Extend extend;
    uint8_t shift;
    uint8_t vector;
    bool first_fault;           /* only its first active element is sure */
    /* Only for SVE and SME, predicated or not */
    uint8_t element_bytes;      /* in memory, for each of the predicate's */
    uint8_t vector_bytes;       /* that take part; 0 for all */
} A64Address;

typedef struct A64Insn {
    uint32_t traits;
    uint32_t details;           /* a bit for each InsnDetail */
    uint8_t condition;          /* if it has a field for one */
    A64Branch branch;
    A64Address address;
    A64Predicate predicate;
} A64Insn;

/*
 * An UNDEFINED encoding may come out as one of its neighbours. @gcs tells
 * whether the guarded control stack is on.
 */
A64Insn a64_classify(uint32_t word, bool gcs);

#endif
