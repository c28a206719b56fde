/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of speed share, and the labels of routines.S. */
#ifndef ROUTINES_H
#define ROUTINES_H

#include "random.h"
#include "runtime.h"

#define MOV_X0(n)       (0xd2800000 | (uint16_t)(n) << 5)
#define RET             0xd65f03c0

#define DESC_ADDRESS    0xfffffffff000ul
#define DESC_TABLE      3
#define DESC_PAGE       (3 | BITS(3, 8) | BIT(10))

/*
 * PAC and AUT routines that end in a BRK. x0 is the pointer, x1 the modifier.
 */
#define PAUTH_ROUTINES 12
extern const uint32_t pauth_routines[PAUTH_ROUTINES][4];

/* Routines of system instructions, NOPs and a BRK. x0 is the operand. */
#define MASK_ROUTINES 38
extern const uint32_t mask_routines[MASK_ROUTINES][8];

/* Routines of one instruction, NOPs and a BRK. x0 is an address. */
enum { USES_FP, USES_X0, ENTRY_ROUTINES };
extern const uint32_t entry_routines[ENTRY_ROUTINES][4];

/* Set each byte of Z31 to 1; store Z31 at @to. */
void fill_z31(void);
void store_z31(void *to);

/*
 * A loop of x0 rounds, with a load and an atomic access at x1, and then a BRK
 */
extern const uint32_t mixed_rounds[];

typedef struct Overwrite {
    const char *name;
    void (*routine)(uint32_t *to, const uint32_t *from);
    uint64_t zeroes;
} Overwrite;

/* Every sort of store, from overwrites.S. A row with no name ends the array. */
extern const Overwrite overwrites[];

/* CPU_ON's context, for the entry point start_second_cpu */
typedef struct Start {
    void *stack_top;
    void (*function)(void);
} Start;
extern const uint32_t start_second_cpu[];

/* Start CPU 1 in @function, which must not return. */
void power_on_second_cpu(void (*function)(void));

static inline uint64_t *next_table(uint64_t descriptor)
{
    return (uint64_t *)(descriptor & DESC_ADDRESS);
}

/* Store @insn at @word, with the maintenance that lets it run. */
static inline void rewrite(uint32_t *word, uint32_t insn)
{
    *word = insn;
    asm volatile("dc cvau, %0; dsb sy; ic ivau, %0; dsb sy; isb"
                 : : "r"(word) : "memory");
}

/*
 * Start the cycle counter, so that code is generated under our TB flags. Stock
 * QEMU can run this function too.
 */
static inline void count_cycles(void)
{
    write_sysreg(pmccfiltr_el0, PMEVTYPER_NSH);
    write_sysreg(pmcntenset_el0, PMU_CYCLE_BIT);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_LC);
}

#endif
