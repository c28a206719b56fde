/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The model's PMU: which counters count, and when they overflow. */
#include <stddef.h>
#include "counters.h"

#define CYCLES 31

static uint64_t switched_on(const Counters *c, const Cpu *cpu)
{
    return (c->pmcr & PMCR_E ? ALL_COUNTERS & ~el2_counters(cpu) : 0) |
           (cpu->mdcr2 & MDCR_HPME ? el2_counters(cpu) : 0);
}

static bool is_prohibited(const Counters *c, const Cpu *cpu, int n)
{
    bool at_el2 = cpu->el == 2;
    bool prohibited = (is_secure(cpu) && !(cpu->mdcr3 & MDCR_SPME)) ||
        (at_el2 && cpu->mdcr2 & MDCR_HPMD && !(el2_counters(cpu) & BIT(n)));

    if (n != CYCLES) {
        return prohibited;
    }
    return (prohibited && c->pmcr & PMCR_DP) ||
           (is_secure(cpu) && cpu->mdcr3 & MDCR_SCCD) ||
           (at_el2 && cpu->mdcr2 & MDCR_HCCD);
}

static bool is_filtered(const Cpu *cpu, uint64_t type)
{
    bool p = type & PMEVTYPER_P, u = type & PMEVTYPER_U;
    bool nsk = cpu->el3 && type & PMEVTYPER_NSK;
    bool nsu = cpu->el3 && type & PMEVTYPER_NSU;
    bool nsh = type & PMEVTYPER_NSH, sh = type & PMEVTYPER_SH;

    switch (cpu->el) {
    case 0:
        return is_secure(cpu) ? u : u != nsu;
    case 1:
        return is_secure(cpu) ? p : p != nsk;
    case 2:
        return is_secure(cpu) ? nsh == sh : !nsh;
    default:
        return p != !!(type & PMEVTYPER_M);
    }
}

uint64_t counters_active(const Counters *c, const Cpu *cpu)
{
    uint64_t active = c->enabled & switched_on(c, cpu);

    for (uint64_t left = active; left; left &= left - 1) {
        int n = __builtin_ctzll(left);

        if (is_prohibited(c, cpu, n) || is_filtered(cpu, c->type[n])) {
            active &= ~BIT(n);
        }
    }
    return active;
}

static bool is_long(const Counters *c, const Cpu *cpu, int n)
{
    if (n == CYCLES) {
        return c->pmcr & PMCR_LC;
    }
    return el2_counters(cpu) & BIT(n) ? cpu->mdcr2 & MDCR_HLP :
                                        c->pmcr & PMCR_LP;
}

static Event event_of(const Counters *c, int n)
{
    return n == CYCLES ? CPU_CYCLES : FIELD(c->type[n], 0, 16);
}

static void increment(Counters *c, const Cpu *cpu, uint64_t active, int n)
{
    c->value[n]++;
    if (is_long(c, cpu, n) ? c->value[n] : (uint32_t)c->value[n]) {
        return;
    }
    c->overflows |= BIT(n);
    c->tally->overflows++;
    c->tally->overflowed_events |= event_bit(event_of(c, n));
    if (n % 2 == 0 && !is_long(c, cpu, n) && active & BIT(n + 1) &&
        event_of(c, n + 1) == CHAIN) {
        increment(c, cpu, active, n + 1);
    }
}

static void software_increment(Counters *c, const Cpu *cpu, uint64_t bits)
{
    uint64_t active = counters_active(c, cpu);

    for (int n = 0; n < EVENT_COUNTERS; n++) {
        if (bits & active & BIT(n) && event_of(c, n) == SW_INCR) {
            increment(c, cpu, active, n);
        }
    }
}

void counters_count(Counters *c, const Cpu *cpu, uint64_t active, Event event)
{
    for (uint64_t left = active; left; left &= left - 1) {
        int n = __builtin_ctzll(left);

        if (event_of(c, n) == event) {
            increment(c, cpu, active, n);
        }
    }
}

bool counters_interrupt(const Counters *c, const Cpu *cpu)
{
    return c->overflows & c->interrupts & switched_on(c, cpu);
}

static void write_pmcr(Counters *c, uint64_t reachable, uint64_t value)
{
    for (int n = 0; n <= CYCLES; n++) {
        if (reachable & BIT(n) && value & (n == CYCLES ? PMCR_C : PMCR_P)) {
            c->value[n] = 0;
        }
    }
    c->pmcr = value;
}

void counters_write(Counters *c, const Cpu *cpu, uint32_t reg, uint64_t value)
{
    uint64_t reachable = ALL_COUNTERS &
        ~(cpu->el < 2 && el2_enabled(cpu) ? el2_counters(cpu) : 0);
    uint64_t bits = value & reachable;

    switch (reg) {
    case PMCR_EL0:
        write_pmcr(c, reachable, value);
        break;
    case PMCNTENSET_EL0:
        c->enabled |= bits;
        break;
    case PMCNTENCLR_EL0:
        c->enabled &= ~bits;
        break;
    case PMINTENSET_EL1:
        c->interrupts |= bits;
        break;
    case PMINTENCLR_EL1:
        c->interrupts &= ~bits;
        break;
    case PMOVSSET_EL0:
        c->overflows |= bits;
        break;
    case PMOVSCLR_EL0:
        c->overflows &= ~bits;
        break;
    case PMSWINC_EL0:
        software_increment(c, cpu, bits);
        break;
    case PMCCNTR_EL0:
        c->value[CYCLES] = value;
        break;
    case PMEVCNTR_EL0(0) ... PMEVCNTR_EL0(0) + EVENT_COUNTERS - 1:
        c->value[reg - PMEVCNTR_EL0(0)] = value;
        break;
    case PMEVTYPER_EL0(0) ... PMCCFILTR_EL0:
        c->type[reg - PMEVTYPER_EL0(0)] = value;
        break;
    default:
        break;
    }
}

const uint64_t *counters_register(const Counters *c, uint32_t reg)
{
    switch (reg) {
    case PMOVSSET_EL0:
        return &c->overflows;
    case PMCCNTR_EL0:
        return &c->value[CYCLES];
    case PMEVCNTR_EL0(0) ... PMEVCNTR_EL0(0) + EVENT_COUNTERS - 1:
        return &c->value[reg - PMEVCNTR_EL0(0)];
    default:
        return NULL;
    }
}
