/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of speed share, and the labels of routines.S. */
#ifndef ROUTINES_H
#define ROUTINES_H

#include "random.h"
#include "runtime.h"

#define MOV_X0(n)       (0xd2800000 | (uint16_t)(n) << 5)
#define RET             0xd65f03c0

/* Each of these is followed by a BRK. x0 is the operand, x1 the modifier. */
#define PAUTH_ROUTINES 12
extern const uint32_t pauth_routines[PAUTH_ROUTINES][4];

/* A system instruction among NOPs, with x0 as its operand, and a BRK */
#define MASK_ROUTINES 38
extern const uint32_t mask_routines[MASK_ROUTINES][8];

/* x0 rounds, with an atomic access to x1, and a BRK */
extern const uint32_t mixed_rounds[];

typedef struct Overwrite {
    const char *name;
    void (*routine)(uint32_t *to, const uint32_t *from);
    uint64_t zeroes;
} Overwrite;

/* In overwrites.S; the last has no name. */
extern const Overwrite overwrites[];

/* For CPU_ON, with a Start as the context */
typedef struct Start {
    void *stack_top;
    void (*function)(void);
} Start;
extern const uint32_t start_second_cpu[];
void power_on_second_cpu(void (*function)(void));

/* So that code is generated under our flags. Stock QEMU can do this too. */
static inline void count_cycles(void)
{
    write_sysreg(pmccfiltr_el0, PMEVTYPER_NSH);
    write_sysreg(pmcntenset_el0, PMU_CYCLE_BIT);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_LC);
}

#endif
