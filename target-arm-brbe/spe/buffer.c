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
#include "check.h"
#include "../core/context.h"
#include "../core/random.h"
#include "../core/update.h"
#include "../trace.h"

enum {
    EC_BUFFER = 0x00,
    EC_GPC_FAULT = 0x1e,
    EC_STAGE1_FAULT = 0x24,
    EC_STAGE2_FAULT = 0x25,
    MSS_BUFFER_FULL = 0x01,
    MSS_EXTERNAL_ABORT = 0x10,
};

void spe_drive_irq(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    BQL_LOCK_GUARD();
    spe->interrupting = FIELD_EX64(spe->live->pmbsr, PMBSR, S);
    gicv5_update_ppi_state(env, GICV5_PPI_PMBIRQ, spe->interrupting);
    qemu_set_irq(profile_core(env)->spe_interrupt, spe->interrupting);
}

static void stop_profiling(CPUARMState *env, unsigned ec, unsigned mss,
                           uint64_t flags)
{
    SPEState *spe = spe_state(env);

    spe->live->pmbsr = FIELD_DP64(spe->live->pmbsr, PMBSR, EC, ec);
    spe->live->pmbsr = FIELD_DP64(spe->live->pmbsr, PMBSR, MSS, mss);
    spe->live->pmbsr |= R_PMBSR_S_MASK | flags;
    trace_spe_buffer_event(env_cpu(env)->cpu_index, spe->live->pmbsr,
                           spe->live->pmbptr);
}

static void report_fault(CPUARMState *env, ARMMMUFaultInfo *fi, uint64_t flags)
{
    /* A granule protection fault is stage 2's only if its walk met it. */
    bool is_stage2 = fi->stage2 && fi->type != ARMFault_GPCFOnOutput;

    if (profile_checking(env)) {
        spe_check_fault(env, fi, is_stage2 ? 2 : 1);
    }
    if (fi->gpcf != GPCF_None && fi->gpcf != GPCF_Fail) {
        stop_profiling(env, EC_GPC_FAULT, 0, flags);
    } else {
        stop_profiling(env, is_stage2 ? EC_STAGE2_FAULT : EC_STAGE1_FAULT,
                       arm_fi_to_lfsc(fi) & 0x3f, flags);
    }
}

/* RAM only: a device model must not run in the middle of the bookkeeping. */
static bool is_ram(CPUARMState *env, const CPUTLBEntryFull *page, unsigned size)
{
    AddressSpace *as = arm_addressspace(env_cpu(env), page->attrs);
    hwaddr offset, length = size;
    MemoryRegion *region;

    RCU_READ_LOCK_GUARD();
    region = address_space_translate(as, page->phys_addr, &offset, &length,
                                     true, page->attrs);
    return length == size && memory_access_is_direct(region, true, page->attrs);
}

static bool translate(CPUARMState *env, uint64_t address,
                      GetPhysAddrResult *result, ARMMMUFaultInfo *fi)
{
    return get_phys_addr(env, address, MMU_DATA_STORE, MO_8,
                         profile_regime(env, spe_owning_el(env)), result, fi);
}

static unsigned within_page(uint64_t address, unsigned size)
{
    return MIN(size, -(address | TARGET_PAGE_MASK));
}

/* Write within one page. A fault sets @flags in PMBSR_EL1 as well. */
static bool write_part(CPUARMState *env, const uint8_t *bytes, unsigned size,
                       uint64_t flags)
{
    SPEState *spe = spe_state(env);
    GetPhysAddrResult result = {};
    ARMMMUFaultInfo fi = {};
    bool is_written;

    if (!translate(env, spe->live->pmbptr, &result, &fi)) {
        report_fault(env, &fi, flags);
        return false;
    }
    is_written = is_ram(env, &result.f, size) &&
        address_space_write(arm_addressspace(env_cpu(env), result.f.attrs),
                            result.f.phys_addr, result.f.attrs,
                            bytes, size) == MEMTX_OK;
    if (!is_written && profile_checking(env)) {
        spe_check_not_ram(env, result.f.phys_addr);
    }
    /* From FEAT_SPEv1p3 on, an external abort is no buffer event. */
    if (!is_written && !spe_is_v1p4(env)) {
        stop_profiling(env, EC_STAGE1_FAULT, MSS_EXTERNAL_ABORT,
                       flags | R_PMBSR_EA_MASK);
        return false;
    }
    spe->live->pmbptr += size;
    return true;
}

/* At PMBPTR_EL1, which moves on. A fault after the first page loses data. */
static bool write_bytes(CPUARMState *env, const uint8_t *bytes, unsigned size,
                        uint64_t flags)
{
    while (size) {
        unsigned part = within_page(spe_state(env)->live->pmbptr, size);

        if (!write_part(env, bytes, part, flags)) {
            return false;
        }
        bytes += part;
        size -= part;
        flags = R_PMBSR_DL_MASK;
    }
    return true;
}

void spe_drop_pending(CPUARMState *env, unsigned keep)
{
    SPEState *spe = spe_state(env);
    SPEPending *pending = &spe->pending;

    spe->live->pmbptr -= pending->size - keep;
    pending->size = keep;
    pending->synchronised = MIN(pending->synchronised, keep);
    pending->covered = MIN(pending->covered, keep);
}

bool spe_write_pending(CPUARMState *env, unsigned size)
{
    SPEState *spe = spe_state(env);
    SPEPending *pending = &spe->pending;
    unsigned rest = pending->size - size;

    if (!size) {
        return true;
    }
    /* One of the outcomes that D17.9.1 allows */
    if (!spe_state_owns_buffer(env)) {
        spe_drop_pending(env, 0);
        return false;
    }
    spe->live->pmbptr -= pending->size;
    if (!write_bytes(env, pending->bytes, size, R_PMBSR_DL_MASK)) {
        pending->size = pending->synchronised = pending->covered = 0;
        return false;
    }
    spe->live->pmbptr += rest;
    memmove(pending->bytes, pending->bytes + size, rest);
    pending->size = rest;
    pending->synchronised -= MIN(pending->synchronised, size);
    pending->covered -= MIN(pending->covered, size);
    return true;
}

/* A fault has to stop sampling at once (D17.8), so it cannot be put off. */
static bool can_wait(CPUARMState *env, unsigned size)
{
    uint64_t address = spe_state(env)->live->pmbptr;

    while (size) {
        unsigned part = within_page(address, size);
        GetPhysAddrResult result = {};
        ARMMMUFaultInfo fi = {};

        if (!translate(env, address, &result, &fi) ||
            !is_ram(env, &result.f, part)) {
            return false;
        }
        address += part;
        size -= part;
    }
    return true;
}

static bool take_record(CPUARMState *env, const SPERecord *record)
{
    SPEState *spe = spe_state(env);
    SPEPending *pending = &spe->pending;
    bool waits = profile_is_late(env) && !profile_comes_early(env, 8) &&
                 can_wait(env, record->size);

    if ((!waits || pending->size + record->size > SPE_PENDING_BYTES) &&
        !spe_write_pending(env, pending->size)) {
        return false;
    }
    if (!waits) {
        return write_bytes(env, record->bytes, record->size, 0);
    }
    memcpy(pending->bytes + pending->size, record->bytes, record->size);
    pending->size += record->size;
    spe->live->pmbptr += record->size;
    return true;
}

static bool is_full(CPUARMState *env)
{
    const SPERegisters *live = spe_state(env)->live;
    uint64_t limit = live->pmblimitr & R_PMBLIMITR_LIMIT_MASK;

    return live->pmbptr > limit ||
           limit - live->pmbptr < spe_largest_record(env);
}

void spe_write_record(CPUARMState *env, const SPERecord *record)
{
    /* Software may have started with too little room: never pass the limit. */
    if (!is_full(env) && !take_record(env, record)) {
        return;
    }
    if (is_full(env)) {
        stop_profiling(env, EC_BUFFER, MSS_BUFFER_FULL, 0);
        profile_count(env, BIT(EVENT_BUFFER_FULL));
    }
}
