/*
 * Cache and TLB maintenance, as it acts on the memory model
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "maintenance.h"
#include "translation.h"

FIELD(SET_WAY, LEVEL, 1, 3)
FIELD(TLBI, PAGE, 0, 44)
FIELD(TLBI, ASID, 48, 16)
FIELD(TLBI_RANGE, BASE, 0, 37)
FIELD(TLBI_RANGE, NUM, 39, 5)
FIELD(TLBI_RANGE, SCALE, 44, 2)
FIELD(TLBI_RANGE, TG, 46, 2)

typedef struct SystemOp {
    unsigned op1, crm, op2;
    uint64_t operand;
} SystemOp;

/*
 * Whether an operation affects @target. HCR_EL2.FB broadcasts EL1's operations
 * even if they are local.
 */
static bool reaches(CPUARMState *env, CPUState *target, bool is_local)
{
    return !is_local || target == env_cpu(env) ||
           (arm_current_el(env) == 1 && (arm_hcr_el2_eff(env) & HCR_FB));
}

/* Make *@address physical, without the TLBs. Returns false if not mapped. */
static bool find_physical(CPUARMState *env, uint64_t *address)
{
    TlbEntry entry;

    if (!memory_walk(env, arm_mmu_idx(env), *address, &entry)) {
        return false;
    }
    *address = tlb_physical(&entry, *address);
    return true;
}

/* IC IALLUIS and IC IALLU (op2 = 0), and IC IVAU (op2 = 1) */
static void maintain_code(CPUARMState *env, SystemOp op)
{
    CPUState *cs;

    if (op.op2 == 0) {
        CPU_FOREACH(cs) {
            if (reaches(env, cs, op.crm == 5)) {
                caches_empty(&memory_state(cpu_env(cs))->caches, CACHE_L1I);
            }
        }
    } else if (op.op2 == 1 && find_physical(env, &op.operand)) {
        caches_invalidate_code(&memory_state(env)->caches, op.operand);
    }
}

/*
 * DC by physical address, by virtual address, or by set and way. The forms that
 * act only on MTE's tags do nothing here.
 */
static void maintain_data(CPUARMState *env, SystemOp op)
{
    static const CacheLevel levels[] = { CACHE_L1D, CACHE_L2, CACHE_LAST };
    CpuCaches *caches = &memory_state(env)->caches;
    unsigned level = FIELD_EX64(op.operand, SET_WAY, LEVEL);
    bool invalidates = op.crm == 6 || op.crm == 14;

    if (op.op1 >= 4) {
        /* By physical address, with the address space in the top byte */
        caches_maintain_line(caches, tlb_untagged(op.operand), invalidates);
    } else if (op.op2 == 1 || op.op2 == 5) {
        if (find_physical(env, &op.operand)) {
            caches_maintain_line(caches, op.operand, invalidates);
        }
    } else if ((op.op2 == 2 || op.op2 == 6) && level < ARRAY_SIZE(levels)) {
        caches_maintain_set(caches, levels[level], op.operand / LINE_SIZE,
                            invalidates);
    }
}

/* Set @which's first and last address from the @operand of a range TLBI. */
static void set_range(CPUARMState *env, ARMMMUIdx mmu_idx, uint64_t operand,
                      TlbInvalidation *which)
{
    unsigned shift = 10 + 2 * FIELD_EX64(operand, TLBI_RANGE, TG);
    uint64_t pages = (FIELD_EX64(operand, TLBI_RANGE, NUM) + 1) <<
                     (5 * FIELD_EX64(operand, TLBI_RANGE, SCALE) + 1);
    uint64_t base = FIELD_SEX64(operand, TLBI_RANGE, BASE);
    bool has_52_bits = aa64_va_parameters(env, base, mmu_idx, true, false).ds;

    which->first = tlb_untagged(base << (has_52_bits ? 16 : shift));
    which->last = which->first + (pages << shift) - 1;
}

/* An MMU index of the translation regime that the TLBI @op acts on */
static ARMMMUIdx regime_of(CPUARMState *env, SystemOp op)
{
    if (op.op1 == 0) {
        return arm_mmu_idx_el(env, 0);
    }
    if (op.op1 == 6) {
        return ARMMMUIdx_E3;
    }
    /* ALLE1 and VMALLS12E1 */
    return op.op2 == 4 || op.op2 == 6 ? ARMMMUIdx_E10_1 :
                                        arm_mmu_idx_el(env, 2);
}

/*
 * Apply a TLBI. A TLBI by address removes the entries of every ASID, which the
 * architecture allows (D8.17, R_KKDKL). Entries combine both stages, so a TLBI
 * for only stage 2 or granule protection has nothing to remove.
 */
static void maintain_tlbs(CPUARMState *env, SystemOp op)
{
    ARMMMUIdx mmu_idx = regime_of(env, op);
    bool is_range = op.crm == 2 || op.crm == 5 || op.crm == 6;
    TlbInvalidation which = {
        .context = memory_context(env, mmu_idx, 0),
        .regime_mask = R_REGIME_EL_MASK | R_REGIME_SPACE_MASK |
                       (op.op2 == 4 ? 0 : R_REGIME_VMID_MASK),
        .by_asid = op.op2 == 2,
        .last = UINT64_MAX,
    };
    CPUState *cs;

    if (op.crm == 0 || op.crm == 4 || (op.op1 == 6 && op.op2 == 4)) {
        return;
    }
    which.context.asid = FIELD_EX64(op.operand, TLBI, ASID);
    if (is_range) {
        set_range(env, mmu_idx, op.operand, &which);
    } else if (op.op2 % 2) {
        which.first = FIELD_EX64(op.operand, TLBI, PAGE) << SMALLEST_PAGE_SHIFT;
        which.last = which.first;
    }
    CPU_FOREACH(cs) {
        if (reaches(env, cs, op.crm >= 6)) {
            tlbs_invalidate(&memory_state(cpu_env(cs))->tlbs, &which);
        }
    }
}

void memory_maintain(CPUARMState *env, uint32_t insn, uint64_t operand)
{
    SystemOp op = {
        FIELD_EX32(insn, SYSTEM, OP1), FIELD_EX32(insn, SYSTEM, CRM),
        FIELD_EX32(insn, SYSTEM, OP2), operand,
    };

    if (FIELD_EX32(insn, SYSTEM, CRN) != CRN_CACHES) {
        maintain_tlbs(env, op);
    } else if (op.crm == 1 || op.crm == 5) {
        maintain_code(env, op);
    } else if (op.crm == 6 || op.crm >= 10) {
        maintain_data(env, op);
    }
}
