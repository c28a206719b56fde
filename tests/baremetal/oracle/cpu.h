/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of the modelled CPU that both records and counts depend on. */
#ifndef ORACLE_CPU_H
#define ORACLE_CPU_H

#include <stdbool.h>
#include <stdint.h>
#include "sysregs.h"

typedef struct Cpu {
    bool el2, el3;
    int el;
    bool irq_masked;
    uint64_t scr, hcr, mdcr2, mdcr3;
} Cpu;

static inline bool is_secure(const Cpu *cpu)
{
    return cpu->el == 3 || (cpu->el3 && !(cpu->scr & SCR_NS));
}

static inline bool el2_enabled(const Cpu *cpu)
{
    return cpu->el2 && (!cpu->el3 || cpu->scr & (SCR_NS | SCR_EEL2));
}

static inline bool has_hcr_bit(const Cpu *cpu, uint64_t bit)
{
    return el2_enabled(cpu) && cpu->hcr & bit;
}

/* The mask of the counters that MDCR_EL2.HPMN reserves for EL2 */
static inline uint64_t el2_counters(const Cpu *cpu)
{
    return cpu->el2 ? EVENT_COUNTER_BITS & -BIT(FIELD(cpu->mdcr2, 0, 5)) : 0;
}

#endif
