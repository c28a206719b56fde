/*
 * One batch of the trace unit's work, and the elements that it puts out
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "batch.h"
#include "buffer.h"
#include "../core/update.h"

#define IDENTIFIERS (ETE_CONTEXT_HAS_ID | ETE_CONTEXT_HAS_VMID)

/* TRCSYNCPR in bytes. A reserved value asks for no synchronisation. */
static uint32_t period(const ETERegisters *r)
{
    return r->trcsyncpr >= 8 && r->trcsyncpr <= 20 ? BIT(r->trcsyncpr) :
                                                     UINT32_MAX;
}

/* Ask for the synchronisation that is due, and stop next where one may be. */
static void plan_hand_over(ETEBatch *batch)
{
    ETEStream *stream = batch->stream;
    uint32_t to_period = period(batch->r);

    if (stream->unsynchronised >= to_period) {
        stream->needs |= NEED_SYNCHRONISATION;
    } else {
        to_period -= stream->unsynchronised;
    }
    batch->hand_over_at = MIN(MIN(to_period, trbe_bytes_to_trigger(batch->r)),
                              ETE_CHUNK_BYTES);
}

/* Returns whether the bytes have made a Trigger Event. */
static bool give_bytes(ETEBatch *batch)
{
    unsigned size = batch->packets->size;

    batch->packets->size = 0;
    batch->stream->unsynchronised =
        MIN(batch->stream->unsynchronised + size, INT32_MAX);
    return trbe_accept(batch->env, batch->packets->bytes, size);
}

static void flush_and_trigger(ETEBatch *batch)
{
    ete_put_atoms(batch->packets);
    give_bytes(batch);
    trbe_trigger(batch->env);
}

/* Hand the bytes so far to the buffer. */
static void hand_over(ETEBatch *batch)
{
    if (give_bytes(batch)) {
        flush_and_trigger(batch);
    }
    plan_hand_over(batch);
}

static void hand_over_if_due(ETEBatch *batch)
{
    if (batch->packets->size >= batch->hand_over_at) {
        hand_over(batch);
    }
}

ETEBatch ete_begin_batch(CPUARMState *env)
{
    ETEState *ete = ete_state(env);
    ETEStream *stream = &ete->stream;
    ETEBatch batch = {
        .env = env, .r = ete->live, .view = &ete->view, .stream = stream,
        .packets = &stream->packets, .now = profile_cycles(env),
    };

    if (FIELD_EX64(ete->live->trcconfigr, TRCCONFIGR, TS)) {
        batch.time = gt_get_countervalue(env);
    }
    if (FIELD_EX64(ete->live->trcconfigr, TRCCONFIGR, CCI)) {
        batch.threshold = MAX(ete->live->trcccctlr, 1);
    }
    /* A buffer that starts again asks to be synchronised (D4.3.2.2). */
    if (stream->has_lost_bytes && trbe_is_running(ete->live)) {
        stream->has_lost_bytes = false;
        stream->packets.atoms = stream->packets.atom_count = 0;
        stream->needs |= NEED_SYNCHRONISATION | NEED_TRACE_ON;
    }
    plan_hand_over(&batch);
    return batch;
}

/*
 * The timer is read only at each end of a batch, so that a run repeats. In
 * between, time is taken to pass evenly over the cycles.
 */
static uint64_t time_at(const ETEBatch *batch, uint64_t cycles)
{
    const ETEStream *stream = batch->stream;
    uint32_t length = batch->now - stream->time_at;
    uint32_t later = MIN(batch->now - cycles, length);

    return batch->time - batch->view->time_offset -
           (later ? muldiv64(batch->time - stream->time, later, length) : 0);
}

/* The cycles since the last Cycle Count packet, or -1 if they are UNKNOWN */
static int cycle_count(const ETEBatch *batch, uint64_t cycles)
{
    uint64_t count = cycles - batch->stream->counted_at;

    return batch->threshold && batch->stream->count_is_known &&
           count < BIT(ETE_CYCLE_COUNT_BITS) ? count : -1;
}

static void put_timestamp(ETEBatch *batch, uint64_t cycles)
{
    ETEStream *stream = batch->stream;

    if (FIELD_EX64(batch->r->trcconfigr, TRCCONFIGR, TS)) {
        ete_put_timestamp(batch->packets, time_at(batch, cycles),
                          cycle_count(batch, cycles));
    }
    stream->needs_timestamp = stream->wants_timestamp = false;
    stream->has_unstamped_element = false;
    stream->stamped_at = cycles;
}

/*
 * Each write to the buffer takes a walk of the tables, so a few bytes wait for
 * the next batch. With late effects they wait in the buffer unit instead.
 */
static bool bytes_may_wait(const ETEBatch *batch)
{
    return !profile_is_late(batch->env) &&
           batch->packets->size < MIN(ETE_WAITING_BYTES,
                                      trbe_bytes_to_interrupt(batch->r));
}

void ete_end_batch(ETEBatch *batch, bool flush)
{
    ETEStream *stream = batch->stream;

    if (flush) {
        ete_put_atoms(batch->packets);
    }
    if (flush && stream->has_unstamped_element) {
        put_timestamp(batch, batch->now);
    }
    if (batch->packets->size && (flush || !bytes_may_wait(batch))) {
        hand_over(batch);
    }
    stream->time = batch->time;
    stream->time_at = batch->now;
}

static void synchronise(ETEBatch *batch)
{
    ETEStream *stream = batch->stream;

    ete_put_synchronisation(batch->packets, batch->threshold);
    stream->needs = (stream->needs & NEED_TRACE_ON) | NEED_CONTEXT;
    stream->context.state = 0;
    stream->needs_timestamp = true;
    /* The period starts here, and not at the bytes that are still to go. */
    hand_over(batch);
    stream->unsynchronised = 0;
    stream->needs &= ~NEED_SYNCHRONISATION;
    plan_hand_over(batch);
}

/* The view's context, with HAS bits for the identifiers that must go out */
static ETEContext context_to_send(const ETEBatch *batch)
{
    const ETEContext *sent = &batch->stream->context;
    ETEContext context = batch->view->context;
    bool is_first = !(sent->state & ETE_CONTEXT_HAS_ID);

    context.state &= ~IDENTIFIERS;
    if (FIELD_EX64(batch->r->trcconfigr, TRCCONFIGR, CID) &&
        (is_first || context.id != sent->id)) {
        context.state |= ETE_CONTEXT_HAS_ID;
    }
    if (FIELD_EX64(batch->r->trcconfigr, TRCCONFIGR, VMID) &&
        (is_first || context.vmid != sent->vmid)) {
        context.state |= ETE_CONTEXT_HAS_VMID;
    }
    return context;
}

/* Returns false, and puts nothing, if the decoder has the context already. */
static bool put_address_and_context(ETEBatch *batch)
{
    ETEStream *stream = batch->stream;
    ETEContext context = context_to_send(batch);

    if (stream->context.state == (context.state | ETE_CONTEXT_HAS_ID) &&
        !(context.state & IDENTIFIERS)) {
        return false;
    }
    ete_put_address_and_context(batch->packets, stream->block, context);
    stream->context = context;
    stream->context.state = (context.state & ~IDENTIFIERS) | ETE_CONTEXT_HAS_ID;
    return true;
}

void ete_begin_element(ETEBatch *batch)
{
    ETEStream *stream = batch->stream;

    if (stream->needs & NEED_SYNCHRONISATION) {
        synchronise(batch);
    }
    if (stream->needs & NEED_TRACE_ON) {
        ete_put_trace_on(batch->packets);
    }
    if (!((stream->needs & NEED_CONTEXT) && put_address_and_context(batch)) &&
        (stream->needs & (NEED_ADDRESS | NEED_TRACE_ON))) {
        ete_put_address(batch->packets, stream->block);
    }
    stream->needs = 0;
}

void ete_end_element(ETEBatch *batch, uint64_t cycles)
{
    ETEStream *stream = batch->stream;

    if (batch->threshold && cycles - stream->counted_at >= batch->threshold) {
        ete_put_cycle_count(batch->packets,
                            cycle_count(batch, cycles) - batch->threshold);
        stream->count_is_known = true;
        stream->counted_at = cycles;
    }
    stream->has_unstamped_element = true;
    if (stream->needs_timestamp ||
        (stream->wants_timestamp &&
         cycles - stream->stamped_at >= ETE_TIMESTAMP_GAP)) {
        put_timestamp(batch, cycles);
    }
    if (batch->packets->atom_count == ETE_MAX_ATOMS) {
        ete_put_atoms(batch->packets);
    }
    hand_over_if_due(batch);
}

void ete_signal_events(ETEBatch *batch, unsigned events)
{
    unsigned traced = events & batch->r->trceventctl1r;

    profile_count_from(batch->env, TRACE_EVENT(ETE_EXTERNAL_OUTPUT), events);
    if (traced && (batch->stream->needs & NEED_SYNCHRONISATION)) {
        synchronise(batch);
    }
    if (traced) {
        ete_put_events(batch->packets, traced);
        hand_over_if_due(batch);
    }
    /* Event 0 is the buffer's trigger (D6.5.3). Earlier bytes do not count. */
    if ((events & 1) && trbe_awaits_trigger(batch->r)) {
        hand_over(batch);
        if (trbe_detect_trigger(batch->env)) {
            flush_and_trigger(batch);
        }
        plan_hand_over(batch);
    }
}
