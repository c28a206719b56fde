/*
 * The trace buffer (D6) and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "hw/core/irq.h"
#include "buffer.h"
#include "check.h"
#include "../core/buffer-check.h"
#include "../core/update.h"
#include "../trace.h"

/* TRBLIMITR_EL1.FM and TM. The reserved value 2 acts as 3. */
enum {
    MODE_STOPS,
    MODE_INTERRUPTS,
};

/* TRBSR_EL1.BSC */
enum {
    BSC_NOT_ALLOWED,
    BSC_FILLED,
    BSC_TRIGGERED,
};

void trbe_drive_irq(CPUARMState *env)
{
    ETEState *ete = ete_state(env);

    BQL_LOCK_GUARD();
    ete->interrupting = FIELD_EX64(ete->live->trbsr, TRBSR, IRQ);
    gicv5_update_ppi_state(env, GICV5_PPI_TRBIRQ, ete->interrupting);
    qemu_set_irq(ete->kept.interrupt, ete->interrupting);
}

/*
 * Record a management event (D6.5) as @mode says. The next plan raises the
 * line.
 */
static void manage(CPUARMState *env, unsigned mode, unsigned ec, unsigned mss)
{
    ETERegisters *r = ete_state(env)->live;

    if (mode > MODE_INTERRUPTS) {
        return;
    }
    if (mode == MODE_STOPS && !FIELD_EX64(r->trbsr, TRBSR, S)) {
        r->trbsr = FIELD_DP64(r->trbsr, TRBSR, EC, ec);
        r->trbsr = FIELD_DP64(r->trbsr, TRBSR, MSS, mss);
        r->trbsr |= R_TRBSR_S_MASK;
    }
    r->trbsr |= R_TRBSR_IRQ_MASK;
    trace_trbe_event(env_cpu(env)->cpu_index, r->trbsr, r->trbptr);
}

/* BufferKind.fault. External aborts are ignored, as TRBIDR_EL1.EA says. */
static bool handle_fault(CPUARMState *env, const BufferFault *fault)
{
    ETEState *ete = ete_state(env);

    if (profile_checking(env)) {
        buffer_check_fault(env, &ete->buffer, fault);
    }
    if (!fault->info) {
        return true;
    }
    ete->live->trbsr = FIELD_DP64(ete->live->trbsr, TRBSR, DIRTYBIT,
                                  fault->info->dirtybit);
    manage(env, MODE_STOPS, fault->ec, fault->mss);
    return false;
}

const BufferKind trbe_buffer_kind = {
    .unit = "TRBE", .contents = "trace",
    .how_to_stop = "prohibit trace", .work = "tracing",
    .barrier = "TSB CSYNC", .enable = "TRBLIMITR_EL1.E",
    .owner_shift = R_TRACE_MDCR_OWNER_SHIFT,
    .realm_bit = R_TRACE_MDCR_EL3_NSTBE_MASK,
    .physical_bit = R_TRBLIMITR_NVM_MASK,
    .activity = ACTIVE_TRACE_BUFFER,
    .fault = handle_fault,
};

/* The bytes up to the limit, or 0 if the pointer is out of range (R_MSPSD) */
static uint64_t room(const ETERegisters *r)
{
    uint64_t limit = r->trblimitr & R_TRBLIMITR_LIMIT_MASK;
    bool is_in_range = r->trbptr >= r->trbbaser && r->trbptr < limit &&
                       r->trbbaser >> 56 == limit >> 56;

    return is_in_range ? limit - r->trbptr : 0;
}

static void wrap(CPUARMState *env)
{
    ETEState *ete = ete_state(env);
    ETERegisters *r = ete->live;

    /* Pending bytes lie just below the pointer, so they cannot wait longer. */
    if (buffer_write_pending(env, &ete->buffer, ete->buffer.pending.size)) {
        r->trbptr = r->trbbaser;
        r->trbsr |= R_TRBSR_WRAP_MASK;
        profile_add(env, TRACE_EVENT(ETE_BUFFER_WRAPS), 1);
        manage(env, FIELD_EX64(r->trblimitr, TRBLIMITR, FM), BUFFER_EC_OTHER,
               BSC_FILLED);
    }
}

/* Write up to the limit at most. Returns how many bytes that was. */
static unsigned write_some(CPUARMState *env, const uint8_t *bytes,
                           unsigned size)
{
    ETEState *ete = ete_state(env);
    uint64_t left = room(ete->live);

    /* Of all that R_MGZWR allows, this is the safest: write nothing. */
    if (!left) {
        if (profile_checking(env)) {
            ete_check_out_of_range(env);
        }
        manage(env, MODE_STOPS, BUFFER_EC_OTHER, BSC_NOT_ALLOWED);
        return 0;
    }
    size = MIN(size, left);
    if (!buffer_add_record(env, &ete->buffer, bytes, size)) {
        return 0;
    }
    if (size == left) {
        wrap(env);
    }
    return size;
}

uint32_t trbe_bytes_to_trigger(const ETERegisters *r)
{
    return trbe_is_running(r) && FIELD_EX64(r->trbsr, TRBSR, TRG) && r->trbtrg ?
           r->trbtrg : UINT32_MAX;
}

uint32_t trbe_bytes_to_interrupt(const ETERegisters *r)
{
    bool wrap_interrupts = trbe_is_running(r) &&
        FIELD_EX64(r->trblimitr, TRBLIMITR, FM) <= MODE_INTERRUPTS;

    return MIN(wrap_interrupts ? room(r) : UINT32_MAX,
               trbe_bytes_to_trigger(r));
}

bool trbe_accept(CPUARMState *env, const uint8_t *bytes, unsigned size)
{
    ETEState *ete = ete_state(env);
    ETERegisters *r = ete->live;
    unsigned written = 0, part = size;

    while (part && written < size && trbe_is_running(r)) {
        part = write_some(env, bytes + written, size - written);
        written += part;
    }
    ete->stream.has_lost_bytes |= written < size;
    if (!FIELD_EX64(r->trbsr, TRBSR, TRG) || !r->trbtrg) {
        return false;
    }
    r->trbtrg -= MIN(r->trbtrg, written);
    return !r->trbtrg;
}

bool trbe_awaits_trigger(const ETERegisters *r)
{
    return trbe_is_enabled(r) && !FIELD_EX64(r->trbsr, TRBSR, TRG);
}

/* D6.5.3, R_KSQJW and R_DHLQG */
bool trbe_detect_trigger(CPUARMState *env)
{
    ETERegisters *r = ete_state(env)->live;

    r->trbsr |= R_TRBSR_TRG_MASK;
    return !r->trbtrg;
}

void trbe_trigger(CPUARMState *env)
{
    const ETERegisters *r = ete_state(env)->live;

    profile_add(env, TRACE_EVENT(ETE_BUFFER_TRIGGERS), 1);
    if (trbe_is_running(r)) {
        manage(env, FIELD_EX64(r->trblimitr, TRBLIMITR, TM), BUFFER_EC_OTHER,
               BSC_TRIGGERED);
    }
}
