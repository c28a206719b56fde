/*
 * When the trace unit starts, stops, and turns its log into packets
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The guest sees when a batch is made, in its buffer and in the timestamps. So
 * a batch is made only at points that a replay meets too: an ISB, an exception,
 * a TSB CSYNC, a write to one of the unit's registers, a halt, and an exact
 * value of the clock. It is never made because the vCPU has left its loop.
 */

#include "qemu/osdep.h"
#include "blocks.h"
#include "buffer.h"
#include "session.h"
#include "../core/context.h"
#include "../core/drain.h"
#include "../core/update.h"

/* Near the buffer's end, batches shrink to this, so the interrupt is prompt. */
#define SHORTEST_BATCH 32
/* Few programs make more trace, and a late interrupt is legal. */
#define BYTES_FOR_EACH_INSN 2

static void clear_log(CPUARMState *env)
{
    env->profile.ete.next = ete_state(env)->kept.log;
    ete_state(env)->due = 0;
}

/* Trace the log. With @ends_with_isb, its last entry is that ISB. */
static void trace_log(ETEBatch *batch, bool ends_with_isb)
{
    const ETEBranch *first = ete_state(batch->env)->kept.log;
    const ETEBranch *end = batch->env->profile.ete.next;
    unsigned waiting = FIELD_EX64(batch->r->trcrsr, TRCRSR, EVENT);

    /* Software has restored events that occurred in a pause (R_SWBRL). */
    if (waiting) {
        batch->r->trcrsr &= ~R_TRCRSR_EVENT_MASK;
        ete_signal_events(batch, waiting);
    }
    if (first < end - ends_with_isb) {
        ete_trace_branches(batch, first, end - ends_with_isb);
    }
    if (ends_with_isb) {
        /* Each CSE asks for a timestamp (D4.5.10.16, R_YYWTR). */
        batch->stream->needs_timestamp = true;
        ete_trace_branches(batch, end - 1, end);
    }
}

/* Make a batch between two CSEs. With @flush, no atom waits afterwards. */
static void catch_up(CPUARMState *env, bool flush)
{
    ETEState *ete = ete_state(env);
    ETEBatch batch;

    if (!ete->view.is_enabled) {
        return;
    }
    batch = ete_begin_batch(env);
    if (ete->view.is_allowed) {
        trace_log(&batch, false);
        clear_log(env);
    }
    ete_end_batch(&batch, flush);
}

void ete_account(CPUARMState *env)
{
    ETEState *ete = ete_state(env);

    if (!ete->view.is_allowed) {
        return;
    }
    if (env_cpu(env)->halted) {
        /* Keep the sleep out of the times of the blocks on either side. */
        if (ete->due != clock_now(env) + 1) {
            catch_up(env, false);
            ete->due = clock_now(env) + 1;
        }
    } else if (ete->due && profile_total(env, EVENT_INSN) >= ete->due) {
        catch_up(env, false);
    }
}

void ete_before_change(CPUARMState *env, const uint64_t *word, uint64_t value)
{
    ETEState *ete = ete_state(env);
    ETERegisters *r = ete->live;

    if (word == &r->trcprgctlr && !value) {
        catch_up(env, true);
        ete->view = (ETEView) {};
    } else if (word >= &r->trblimitr && word <= &r->trbtrg) {
        catch_up(env, !profile_is_late(env));
        drain_before_change(env, &ete->buffer, &r->trbsr, word, value);
    }
    ete->summary.is_valid = false;
}

/* Table D3-2. In TRFCR_EL1, the reserved value 0 acts as 1. */
static TimestampSource timestamp_source(const ETERegisters *r)
{
    static const TimestampSource sources[] = {
        TIMESTAMP_VIRTUAL, TIMESTAMP_VIRTUAL, TIMESTAMP_OFFSET_PHYSICAL,
        TIMESTAMP_PHYSICAL,
    };

    return sources[FIELD_EX64(r->trfcr_el2, TRFCR, TS) ?:
                   FIELD_EX64(r->trfcr_el1, TRFCR, TS)];
}

static ETEView look_at_cpu(CPUARMState *env)
{
    const ETERegisters *r = ete_state(env)->live;
    ETEView view = { .is_enabled = ete_is_enabled(env) };
    ARMSecuritySpace space;

    view.is_allowed = view.is_enabled && ete_is_allowed(env);
    if (!view.is_allowed) {
        /* A later flush stamps what ran before the prohibited region. */
        view.time_offset = ete_state(env)->view.time_offset;
        return view;
    }
    space = arm_security_space(env);
    view.time_offset = profile_timestamp_offset(env, timestamp_source(r));
    view.context.id = env->cp15.contextidr_el[1];
    view.context.state = arm_current_el(env) |
                         (is_a64(env) ? ETE_CONTEXT_AARCH64 : 0) |
                         (space != ARMSS_Secure ? ETE_CONTEXT_NS : 0) |
                         (space == ARMSS_Realm ? ETE_CONTEXT_NSE : 0);
    if (arm_is_el2_enabled(env) && FIELD_EX64(r->trfcr_el2, TRFCR, CX)) {
        view.context.state |= ETE_CONTEXT_HAS_VMID;
        view.context.vmid = env->cp15.contextidr_el[2];
    }
    return view;
}

/* Trace all up to a CSE under the old view. @next is the new view. */
static void end_view(CPUARMState *env, const ProfileTransfer *transfer,
                     bool is_isb, const ETEView *next)
{
    ETEBatch batch = ete_begin_batch(env);

    trace_log(&batch, is_isb);
    if (transfer) {
        batch.stream->needs_timestamp = true;
        ete_trace_transfer(&batch, transfer);
    }
    /* With late effects, only TSB CSYNC or disabling the unit flushes it. */
    ete_end_batch(&batch, profile_is_late(env) ? !next->is_enabled :
                                                 !next->is_allowed);
}

/* Leave a prohibited region, in which the resources have paused. */
static void resume(CPUARMState *env)
{
    ETEBatch batch = ete_begin_batch(env);

    batch.stream->needs |= NEED_TRACE_ON;
    batch.stream->cycles = batch.now;
    ete_end_batch(&batch, false);
}

static void start_session(CPUARMState *env)
{
    ETEStream *stream = &ete_state(env)->stream;

    memset(stream, 0, offsetof(ETEStream, packets.bytes));
    stream->needs = NEED_SYNCHRONISATION;
    stream->counted_at = profile_cycles(env);
}

/* The unit starts, and sees a change of region or context, only at a CSE. */
static void change_view(CPUARMState *env, const ProfileTransfer *transfer)
{
    ETEState *ete = ete_state(env);
    ETEView next = look_at_cpu(env);
    bool was_allowed = ete->view.is_allowed;
    /* The other CSE with no transfer is a call that QEMU itself answers. */
    bool is_isb = !transfer && env_cpu(env)->exception_index < 0 &&
                  ete_log_length(env);

    if (was_allowed) {
        end_view(env, transfer, is_isb, &next);
    } else if (!next.is_enabled) {
        catch_up(env, true);
    } else if (!ete->view.is_enabled) {
        start_session(env);
    }
    ete->view = next;
    if (next.is_allowed && !was_allowed) {
        resume(env);
    }
    if (transfer || !was_allowed) {
        ete->stream.block = ete_traced_address(
            &next, is_isb ? env->profile.ete.next[-1].target :
                   is_a64(env) ? env->pc : env->regs[15] | env->thumb);
    }
    ete->stream.needs |= NEED_CONTEXT;
}

void ete_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    ETEState *ete = ete_state(env);

    if (ete->view.is_enabled || ete->live->trcprgctlr) {
        change_view(env, transfer);
    }
    clear_log(env);
    if (profile_core(env)->sync) {
        drain_at_cse(env, &ete->buffer);
    }
}

void ete_plan_session(CPUARMState *env, ProfilePlan *plan)
{
    ETEState *ete = ete_state(env);

    if (!ete->live->trcprgctlr) {
        return;
    }
    plan->tb_flags |= ETE_TB_ENABLED;
    /* Cycle counts include the prohibited regions (R_SZRZR). */
    if (FIELD_EX64(ete->live->trcconfigr, TRCCONFIGR, CCI)) {
        plan->tb_flags |= PROFILE_TB_COUNT;
    }
    if (!ete->view.is_allowed) {
        return;
    }
    if (!ete->due) {
        uint32_t room = trbe_bytes_to_interrupt(ete->live);
        uint32_t run = (room - MIN(room, ete->stream.packets.size)) /
                       BYTES_FOR_EACH_INSN;

        ete->due = clock_now(env) + MIN(MAX(run, SHORTEST_BATCH),
                                        ETE_LOG_INSNS);
    }
    plan->tb_flags |= PROFILE_TB_COUNT | ETE_TB_LOG;
    plan_limit(plan, EVENT_INSN, ete->due);
}

void ete_run_tsb(CPUARMState *env)
{
    ETEState *ete = ete_state(env);

    catch_up(env, true);
    if (profile_core(env)->sync) {
        /* In a prohibited region, all of the flush is from before the CSE. */
        if (!ete->view.is_allowed) {
            ete->buffer.pending.synchronised = ete->buffer.pending.size;
        }
        drain_at_csync(env, &ete->buffer);
    }
    profile_update(env);
}
