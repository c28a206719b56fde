/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Small drivers, each built twice: with its mistake (FAULTY), and without. A
 * driver returns whether it got the result that it meant to.
 */
#ifndef DRIVER_H
#define DRIVER_H

#include "runtime.h"

typedef struct Driver {
    const char *name;
    bool (*run)(void);
} Driver;

#define DRIVER(function) { #function, function }

extern const Driver brbe_drivers[], pmu_drivers[], spe_drivers[],
                    trace_drivers[];

/* The PCs that a report should name: of the mistake, and of what it affects */
extern uint64_t cause_pc, use_pc;

#define RUN(insns) asm volatile(insns : : : "memory")
/* What the faulty driver leaves out */
#define FIX(insns) asm volatile(".if %c0; " insns "; .endif"                \
                                : : "i"(!FAULTY) : "memory")

/* Runs an instruction that may use %1, and puts its address in @pc. No ISB. */
#define NOTED(pc, insn, value) ({                                           \
    uint64_t value_ = (value);                                              \
    asm volatile("adr %0, 1f; 1: " insn                                     \
                 : "=&r"(pc), "+r"(value_) : : "memory");                   \
    value_;                                                                 \
})
#define CAUSE(insn) NOTED(cause_pc, insn, 0)
#define USE(insn) NOTED(use_pc, insn, 0)
#define CAUSE_WRITE(reg, value) \
    NOTED(cause_pc, "msr " STRINGIFY(reg) ", %1", value)
#define USE_WRITE(reg, value) NOTED(use_pc, "msr " STRINGIFY(reg) ", %1", value)
#define USE_READ(reg) NOTED(use_pc, "mrs %1, " STRINGIFY(reg), 0)

#define SLED(count) RUN(".rept " STRINGIFY(count) "; nop; .endr")

#define BRBINF0_EL1     S2_1_C8_C0_0
#define BRBINF1_EL1     S2_1_C8_C1_0
#define BRBSRC0_EL1     S2_1_C8_C0_1
#define BRB_IALL        "sys #1, c7, c2, #4"
#define BRB_INJ         "sys #1, c7, c2, #5"

#define PSCI_CPU_SUSPEND 0xc4000001ul
#define PSCI_POWER_DOWN BIT(16)

#define LD_RETIRED      0x06
#define INST_RETIRED    0x08

/*
 * main.c, at EL2: powers the CPU down and up. With profile-power-down, what the
 * runtime had written is then UNKNOWN again.
 */
void power_down(void);

/* pmu.c: disables and clears all counters, and sets PMCR.E. */
void pmu_prepare(void);

#endif
