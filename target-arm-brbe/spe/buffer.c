/*
 * SPE: the profiling buffer and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "hw/core/irq.h"
#include "buffer.h"
#include "../core/buffer-check.h"
#include "../core/update.h"
#include "../trace.h"

#define MSS_BUFFER_FULL 0x01

void spe_drive_irq(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    BQL_LOCK_GUARD();
    spe->interrupting = FIELD_EX64(spe->live->pmbsr, PMBSR, S);
    gicv5_update_ppi_state(env, GICV5_PPI_PMBIRQ, spe->interrupting);
    qemu_set_irq(spe->kept.interrupt, spe->interrupting);
}

/* Record a buffer management event (D17.8). The next plan raises the line. */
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

/* BufferKind.fault: stop profiling, or return true to ignore the fault. */
static bool handle_fault(CPUARMState *env, const BufferFault *fault)
{
    bool is_external = !fault->info;

    if (profile_checking(env)) {
        buffer_check_fault(env, &spe_state(env)->buffer, fault);
    }
    /*
     * From FEAT_SPEv1p3 on, an external abort cannot be a buffer management
     * event (D17.8.4, R_JFYNW), so ignore the abort.
     */
    if (is_external && spe_is_v1p4(env)) {
        return true;
    }
    stop_profiling(env, fault->ec, fault->mss,
                   (fault->loses_data ? R_PMBSR_DL_MASK : 0) |
                   (is_external ? R_PMBSR_EA_MASK : 0));
    return false;
}

const BufferKind spe_buffer_kind = {
    .unit = "SPE", .contents = "records",
    .how_to_stop = "stop sampling", .work = "sampling",
    .barrier = "PSB CSYNC", .enable = "PMBLIMITR_EL1.E",
    .owner_shift = R_SPE_MDCR_EL3_NSPB_SHIFT,
    .realm_bit = R_SPE_MDCR_EL3_NSPBE_MASK,
    .activity = ACTIVE_BUFFER,
    .fault = handle_fault,
};

/* Whether the largest record would no longer fit (D17.8.2) */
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
    if (!is_full(env) && !buffer_add_record(env, &spe_state(env)->buffer,
                                            record->bytes, record->size)) {
        return;
    }
    if (is_full(env)) {
        stop_profiling(env, BUFFER_EC_OTHER, MSS_BUFFER_FULL, 0);
        profile_add(env, SAMPLE_EVENT(SAMPLE_FILLS_BUFFER), 1);
    }
}
