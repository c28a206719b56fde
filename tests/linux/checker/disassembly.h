/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A program's instructions as objdump sees them. */
#ifndef DISASSEMBLY_H
#define DISASSEMBLY_H

#include <stdbool.h>
#include <stdint.h>

#define INSN_SIZE 4

typedef enum InsnKind {
    INSN_OTHER,
    INSN_COND,
    INSN_JUMP,
    INSN_CALL,
    INSN_INDIRECT_JUMP,
    INSN_INDIRECT_CALL,
    INSN_RETURN,
    INSN_LOAD,
    INSN_STORE,
} InsnKind;

typedef struct Insn {
    uint64_t address;
    uint64_t target;    /* of a direct branch, else 0 */
    InsnKind kind;
} Insn;

/* Reads @program for insn_at(). Exits with a message if objdump fails. */
void disassemble(const char *program);

/* NULL if the program has no instruction there. */
const Insn *insn_at(uint64_t address);

static inline bool insn_is_branch(const Insn *insn)
{
    return insn->kind >= INSN_COND && insn->kind <= INSN_RETURN;
}

/* Can execution fall through from @start until it reaches @end? */
bool runs_straight(uint64_t start, uint64_t end);

#endif
