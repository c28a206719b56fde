/*
 * The generator of random programs
 *
 * A program is a set of functions, each a sequence of items. An item is a few
 * instructions that set up their own operands. No branch leads into an item,
 * and any instruction that can fault can also be skipped, so a program never
 * reaches the harness. Every cycle counts down a loop or spends fuel.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef RANDOM_CODE_GENERATE_H
#define RANDOM_CODE_GENERATE_H

#include "values.h"

#define FUNCTIONS 15

/* Positions in the code count words. Position 0 ends the round. */
typedef struct Program {
    uint32_t code[CODE_WORDS];
    unsigned here;                  /* where emit() writes next */
    unsigned entry[FUNCTIONS];
    unsigned mutable[CODE_WORDS];   /* positions from emit_mutable() */
    unsigned mutables;

    unsigned first_register, registers;     /* the working set */
    uint32_t locked;                /* registers that nothing may write now */
    unsigned sum_rate;              /* results in four that go into a sum */
    ValueKind float_kind;           /* the usual size of floating point */
    bool visits_el0;
} Program;

extern Program program;

/* flow.c: fills in @program from the next choices. */
void generate_program(void);

/* emit.c */
#define ISB         0xd5033fdf
#define SVC(n)      (0xd4000001 | (n) << 5)
#define RN(r)       ((r) << 5)
#define RA(r)       ((r) << 10)
#define RM(r)       ((r) << 16)

/* Which fields of a Pattern hold registers of the working set */
enum { D = 1, N = 2, M = 4, A = 8, DN = D | N, NM = N | M, DNM = D | NM };

/* A class of encodings */
typedef struct Pattern {
    uint32_t fixed, random;
    unsigned fields;
} Pattern;

/* Appends @word, and returns its position. */
unsigned emit(uint32_t word);
/* @fixed, with a random choice of the bits in @random set */
uint32_t vary(uint32_t fixed, uint32_t random);
/* An instruction of the class */
uint32_t instance(const Pattern *pattern);
#define ANY(patterns) (&(patterns)[below(ARRAY_SIZE(patterns))])

/* A register of the working set, to read */
unsigned source(void);
/* A register of the working set that is not locked */
unsigned destination(void);
/* A destination(), which stays locked until unlock() or the item's end */
unsigned scratch(void);
void unlock(unsigned reg);

/* Sets X@reg to @value, in at most four instructions that keep the flags. */
void emit_constant(unsigned reg, uint64_t value);
/* Emits @word with a register in bits 4:0 that holds @value. */
void emit_with_value(uint32_t word, uint64_t value);
/* Perhaps mixes X@reg into X_SUM. The flags are kept. */
void emit_sum(unsigned reg);
/* Perhaps adds V@reg to V_SUM or, if @scalable, Z@reg to Z_SUM. */
void emit_vector_sum(unsigned reg, bool scalable);
/* Emits an instruction that stays harmless whichever MUTABLE_BITS flip. */
void emit_mutable(void);
#define MUTABLE_BITS 0xe03ffc00

/* Each of the rest emits one item, of at most ITEM_WORDS. */
#define ITEM_WORDS 40

/* integer.c */
void emit_integer(void);
void emit_flag_setter(void);
void emit_flag_user(void);
void emit_trap(void);

/* memory.c */
void emit_access(void);
void emit_atomic(void);
void emit_sve_access(void);
/* One load or store that moves @base by at most 1 KiB. @base is locked. */
void emit_walk(unsigned base);

/* vector.c */
void emit_float(void);
/* One floating-point instruction, in a loop over many operands */
void emit_float_sweep(void);
void emit_crypto(void);
void emit_vector(void);
/* A random Advanced SIMD or SVE encoding that reaches no memory */
uint32_t random_vector_word(void);

/* system.c */
void emit_pauth(void);
void emit_control_change(void);
void emit_mapping_change(void);
void emit_rewrite(void);

#endif
