/*
 * SPE: the profiling buffer and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "qemu/rcu.h"
#include "cpu.h"
#include "internals.h"
#include "exec/target_page.h"
#include "hw/core/irq.h"
#include "system/memory.h"
#include "buffer.h"
#include "../core/context.h"
#include "../trace.h"

enum {
    EC_BUFFER = 0x00,
    EC_GPC_FAULT = 0x1e,
    EC_STAGE1_FAULT = 0x24,
    EC_STAGE2_FAULT = 0x25,
    MSS_BUFFER_FULL = 0x01,
    MSS_EXTERNAL_ABORT = 0x10,
};

void spe_update_irq(CPUARMState *env)
{
    bool level = FIELD_EX64(spe_state(env)->pmbsr, PMBSR, S);

    BQL_LOCK_GUARD();
    gicv5_update_ppi_state(env, GICV5_PPI_PMBIRQ, level);
    qemu_set_irq(profile_core(env)->spe_interrupt, level);
}

static void stop_profiling(CPUARMState *env, unsigned ec, unsigned mss,
                           uint64_t flags)
{
    SPEState *spe = spe_state(env);

    spe->pmbsr = FIELD_DP64(spe->pmbsr, PMBSR, EC, ec);
    spe->pmbsr = FIELD_DP64(spe->pmbsr, PMBSR, MSS, mss);
    spe->pmbsr |= R_PMBSR_S_MASK | flags;
    trace_spe_buffer_event(env_cpu(env)->cpu_index, spe->pmbsr, spe->pmbptr);
    spe_update_irq(env);
}

static void report_fault(CPUARMState *env, ARMMMUFaultInfo *fi, uint64_t flags)
{
    /* A granule protection fault is stage 2's only if its walk met it. */
    bool is_stage2 = fi->stage2 && fi->type != ARMFault_GPCFOnOutput;

    if (fi->gpcf != GPCF_None && fi->gpcf != GPCF_Fail) {
        stop_profiling(env, EC_GPC_FAULT, 0, flags);
    } else {
        stop_profiling(env, is_stage2 ? EC_STAGE2_FAULT : EC_STAGE1_FAULT,
                       arm_fi_to_lfsc(fi) & 0x3f, flags);
    }
}

/* RAM only: a device model must not run in the middle of the bookkeeping. */
static bool write_ram(CPUARMState *env, const CPUTLBEntryFull *page,
                      const uint8_t *bytes, unsigned size)
{
    AddressSpace *as = arm_addressspace(env_cpu(env), page->attrs);
    hwaddr offset, length = size;
    MemoryRegion *region;

    RCU_READ_LOCK_GUARD();
    region = address_space_translate(as, page->phys_addr, &offset, &length,
                                     true, page->attrs);
    return length == size &&
           memory_access_is_direct(region, true, page->attrs) &&
           address_space_write(as, page->phys_addr, page->attrs,
                               bytes, size) == MEMTX_OK;
}

/* Write within one page. A fault sets @flags in PMBSR_EL1 as well. */
static bool write_part(CPUARMState *env, const uint8_t *bytes, unsigned size,
                       uint64_t flags)
{
    SPEState *spe = spe_state(env);
    GetPhysAddrResult result = {};
    ARMMMUFaultInfo fi = {};

    if (!get_phys_addr(env, spe->pmbptr, MMU_DATA_STORE, MO_8,
                       profile_regime(env, spe_owning_el(env)), &result, &fi)) {
        report_fault(env, &fi, flags);
        return false;
    }
    if (!write_ram(env, &result.f, bytes, size)) {
        stop_profiling(env, EC_STAGE1_FAULT, MSS_EXTERNAL_ABORT,
                       flags | R_PMBSR_EA_MASK);
        return false;
    }
    spe->pmbptr += size;
    return true;
}

static bool is_full(const SPEState *spe)
{
    uint64_t limit = spe->effective.pmblimitr & R_PMBLIMITR_LIMIT_MASK;

    return spe->pmbptr > limit || limit - spe->pmbptr < SPE_MAX_RECORD_SIZE;
}

void spe_write_record(CPUARMState *env, const SPERecord *record)
{
    SPEState *spe = spe_state(env);

    /* Software may have started with too little room: never pass the limit. */
    if (!is_full(spe)) {
        unsigned first = MIN(record->size, -(spe->pmbptr | TARGET_PAGE_MASK));

        if (!write_part(env, record->bytes, first, 0) ||
            (first < record->size &&
             !write_part(env, record->bytes + first, record->size - first,
                         R_PMBSR_DL_MASK))) {
            return;
        }
    }
    if (is_full(spe)) {
        stop_profiling(env, EC_BUFFER, MSS_BUFFER_FULL, 0);
    }
}
