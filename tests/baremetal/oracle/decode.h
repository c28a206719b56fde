/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the model needs to know about an instruction. */
#ifndef ORACLE_DECODE_H
#define ORACLE_DECODE_H

#include <stdint.h>
#include "sysregs.h"

typedef enum InsnKind {
    INSN_OTHER,
    INSN_BRANCH,        /* exception returns too */
    INSN_READ,          /* MRS */
    INSN_WRITE,         /* MSR, SYS */
    INSN_UNMASK,        /* MSR DAIFClr, with the I bit */
    INSN_ATOMIC,
    INSN_ATOMIC_STORE,  /* STADD and the like, which are not loads */
    INSN_LOAD_EXCLUSIVE,
    INSN_STORE_EXCLUSIVE,
    INSN_BARRIER,
} InsnKind;

typedef struct Insn {
    uint64_t pc;
    InsnKind kind;
    RecordType type;
    uint64_t target;    /* of a conditional branch */
    uint32_t sysreg;
    unsigned rt;
    Event barrier;
    bool acquires, releases, compares;
} Insn;

/* What an instruction was seen to do */
typedef struct Execution {
    const Insn *insn;
    uint64_t operand;       /* the value of Rt, for INSN_WRITE */
    bool loaded, stored;
} Execution;

/* Decodes the instruction at @pc. An unknown word gives INSN_OTHER. */
Insn decode(uint64_t pc, const uint8_t bytes[4]);

#endif
