/*
 * How the exact PMU's registers are described, and their traps
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_ACCESS_H
#define TARGET_ARM_BRBE_PMU_ACCESS_H

#include "state.h"
#include "../core/registers.h"

/* Which counter a register belongs to */
typedef enum PMUCounterChoice {
    COUNTER_NONE,
    COUNTER_CYCLES,
    COUNTER_INSNS,
    COUNTER_NUMBERED,           /* by the encoding */
    COUNTER_SELECTED,           /* by PMSELR */
} PMUCounterChoice;

typedef enum PMUWriting {
    WRITE_PLAIN,
    /* The others take a bit for each counter. */
    WRITE_SETS,
    WRITE_CLEARS,
    WRITE_INCREMENTS,
    WRITE_ZEROES,
} PMUWriting;

/* A register, in both its AArch64 and its AArch32 view */
typedef struct PMURegister {
    const char *name;           /* in AArch64 */
    const char *name32;
    uint8_t crn, crm, opc2;
    CPAccessRights access;
    FGTBit fgt;
    /* Such a register comes with PMUv3p9, and has no AArch32 view. */
    uint32_t fgt2;

    /* The bits of PMUSERENR, besides EN and UEN, that let EL0 in */
    uint8_t el0_reads, el0_writes;
    uint8_t el0_traps;          /* and those that keep it out */
    bool el0_always;
    uint32_t el2_traps;         /* in MDCR_EL2, besides TPM */
    bool needs_enpm2;

    PMUCounterChoice counter;
    size_t offset;              /* in PMURegisters; of a counter's array */
    /* The bits that can be written */
    uint64_t (*defined)(CPUARMState *env, unsigned counter);
    PMUWriting writing;
    /* The view that the CPU's register list holds, as in QEMU's own PMU */
    enum { MIGRATE_NEITHER, MIGRATE_AA64, MIGRATE_AA32 } migrate;
} PMURegister;

/* 0 if it has none */
unsigned pmu_register_counter(CPUARMState *env, const ARMCPRegInfo *ri);

/* Whether PMUACR_EL1 governs what runs now */
bool pmu_is_under_pmuacr(CPUARMState *env);

/* For any other counter, this access reads 0 or is ignored. */
uint64_t pmu_reachable_counters(CPUARMState *env, const PMURegister *row,
                                bool isread);

/* An accessfn. It does not return if the access is UNDEFINED. */
CPAccessResult pmu_register_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                   bool isread);
CPAccessResult pmu_id_access(CPUARMState *env, const ARMCPRegInfo *ri,
                             bool isread);

#endif
