/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A CPU's part in a scenario. The program itself runs at EL3. */
#ifndef CPU_H
#define CPU_H

#include "scenario.h"

#define RECENT_ACCESSES 8
#define L1D_CACHE_REFILL 3

typedef enum AccessKind { LOAD, STORE, CALL, GCS_STORE } AccessKind;
typedef enum Mode { PRIVILEGED, UNDER_PAN, AS_IF_EL0, AT_EL0, MODES } Mode;

typedef struct Access {
    uint64_t address;
    AccessKind kind;
    Mode mode;
} Access;

typedef struct Cpu {
    unsigned index;
    /* CPUs that share tables need not agree on TBI and TBID. */
    bool tbi[HALVES], tbid[HALVES];
    /*
     * Whether the PMU is on. It counts cycles, so that QEMU looks up the next
     * TB in generated code, and L1D_CACHE_REFILL below EL3 in counter 0.
     */
    bool counts;
    /* The size to grow QEMU's TLBs to: they behave otherwise when large. */
    unsigned tlb_size;

    World *world;
    unsigned space[HALVES];
    Access recent[RECENT_ACCESSES];
    unsigned recent_count;
} Cpu;

static inline Tree *current_tree(const Cpu *cpu, uint64_t address)
{
    Half half = half_of(address);

    return stage1_tree(cpu->world, half, cpu->space[half]);
}

static inline bool has_memory_model(void)
{
    return read_sysreg(pmceid0_el0) & BIT(L1D_CACHE_REFILL);
}

/* @cpu must be the calling CPU, in all of these. cpu_start() comes first. */
void cpu_start(Cpu *cpu);
/* Turns the scenario's regime on, with empty TLBs, and off again. */
void cpu_enter_scenario(Cpu *cpu);
void cpu_leave_scenario(Cpu *cpu);
/* Makes the world and the address spaces in *cpu current, with no TLBI. */
void cpu_switch(const Cpu *cpu);
/* Runs a routine of the stub at this EL, and returns x0. */
uint64_t cpu_run(int el, bool pan, const void *routine, uint64_t x0,
                 uint64_t x1);

#endif
