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

/* What a write to a register does */
typedef enum PMUWriting {
    WRITE_PLAIN,
    /* For the other kinds, the value written has a bit for each counter. */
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
    /*
     * The FGT2_* trap, if any. A register with such a trap comes with PMUv3p9,
     * and has no AArch32 view.
     */
    uint32_t fgt2;

    /* The bits of PMUSERENR, besides EN and UEN, that let EL0 in */
    uint8_t el0_reads, el0_writes;
    uint8_t el0_traps;          /* the bits of PMUSERENR that keep EL0 out */
    bool el0_always;            /* PMUSERENR does not govern the register */
    uint32_t el2_traps;         /* in MDCR_EL2, besides TPM */
    bool needs_enpm2;           /* traps to EL3 unless MDCR_EL3.EnPM2 is 1 */

    PMUCounterChoice counter;
    size_t offset;              /* in PMURegisters, of the word or the array */
    /* Return the bits that can be written; see fields.h. */
    uint64_t (*defined)(CPUARMState *env, unsigned counter);
    PMUWriting writing;
    /* Which view is migrated in the CPU's register list, as in QEMU's PMU */
    enum { MIGRATE_NEITHER, MIGRATE_AA64, MIGRATE_AA32 } migrate;
} PMURegister;

/* The counter that @ri belongs to, or that PMSELR selects; otherwise 0 */
unsigned pmu_register_counter(CPUARMState *env, const ARMCPRegInfo *ri);

/* Whether PMUACR_EL1 governs accesses now: at EL0, with PMUSERENR_EL0.UEN */
bool pmu_is_under_pmuacr(CPUARMState *env);

/*
 * A mask of the counters that the current EL may read or write through @row.
 * For any other counter, the access reads 0 or is ignored.
 */
uint64_t pmu_reachable_counters(CPUARMState *env, const PMURegister *row,
                                bool isread);

/*
 * The accessfn of a register that has a PMURegister. If the access is
 * UNDEFINED, this raises the exception and does not return.
 */
CPAccessResult pmu_register_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                   bool isread);

/* The accessfn of the PMCEID registers and PMMIR_EL1 */
CPAccessResult pmu_id_access(CPUARMState *env, const ARMCPRegInfo *ri,
                             bool isread);

#endif
