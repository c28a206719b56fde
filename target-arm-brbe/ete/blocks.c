/*
 * Tracing or filtering out each block of instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A block runs from the target of one branch up to the next branch or
 * exception. If ViewInst (D4.5.9) is high for any of its instructions, all of
 * the block is traced.
 */

#include "qemu/osdep.h"
#include "blocks.h"
#include "resources.h"

/* No block takes more cycles, whatever a migration stream has brought. */
#define MAX_BLOCK_CYCLES (1 << 24)

/* What the registers ask of the filters, worked out once for many blocks */
typedef struct Filters {
    const ETESummary *resources;
    bool level_views;
    bool compares;              /* something uses the comparators */
} Filters;

typedef struct Verdict {
    bool is_traced;
    bool broadcasts;
    uint8_t events;             /* in the block's last cycle */
} Verdict;

static const ETEMatches no_matches;

static Filters read_filters(const ETEBatch *batch)
{
    const ETERegisters *r = batch->r;
    ETESummary *summary = &ete_state(batch->env)->summary;

    if (!summary->is_valid) {
        summary->are_simple = ete_resources_are_simple(r, &summary->views);
        summary->is_valid = true;
    }
    return (Filters) {
        .resources = summary,
        .level_views = ete_level_passes(
            FIELD_EX64(r->trcvictlr, TRCVICTLR, EXLEVEL),
            &batch->view->context),
        .compares = !summary->are_simple || r->trcviiectlr || r->trcvissctlr ||
                    r->trcbbctlr,
    };
}

static uint64_t cycles_at(const ETEBatch *batch, const ETEBranch *branch)
{
    return batch->now - (uint32_t)(batch->now - branch->cycles);
}

/* Take the cycles that the resources have yet to run, up to @cycles. */
static uint64_t take_cycles(ETEStream *stream, uint64_t cycles)
{
    uint64_t elapsed = cycles - stream->cycles;

    stream->cycles = cycles;
    return MIN(elapsed, MAX_BLOCK_CYCLES);
}

/* Run resources that are not simple for @cycles in which no block ends. */
static void run_idle_cycles(ETEBatch *batch, uint64_t cycles)
{
    ETEStream *stream = batch->stream;

    while (cycles) {
        ETEOutputs outputs;
        uint64_t run = ete_run_resources(batch->r, &stream->pulses, &no_matches,
                                         cycles, &outputs);

        cycles -= run;
        stream->wants_timestamp |= outputs.wants_timestamp;
        for (; outputs.events && run; run--) {
            ete_signal_events(batch, outputs.events);
        }
    }
}

/* Run the resources up to @cycles, where a block with @matches ends. */
static ETEOutputs run_resources(ETEBatch *batch, const Filters *filters,
                                const ETEMatches *matches, uint64_t cycles)
{
    ETEStream *stream = batch->stream;
    uint64_t elapsed = take_cycles(stream, cycles);
    ETEOutputs outputs = { .views = filters->resources->views };

    if (filters->resources->are_simple) {
        outputs.wants_timestamp = ete_skip_cycles(batch->r, elapsed);
    } else {
        run_idle_cycles(batch, MAX(elapsed, 1) - 1);
        ete_run_resources(batch->r, &stream->pulses, matches, 1, &outputs);
    }
    stream->wants_timestamp |= outputs.wants_timestamp;
    return outputs;
}

static bool broadcasts(const ETERegisters *r, const ETEMatches *matches)
{
    return FIELD_EX64(r->trcconfigr, TRCCONFIGR, BB) &&
           !!(r->trcbbctlr & matches->ranges) ==
           FIELD_EX64(r->trcbbctlr, TRCBBCTLR, MODE);
}

/* Filter the running block, which ends at @last and at @cycles. */
static Verdict judge_block(ETEBatch *batch, const Filters *filters,
                           uint64_t last, uint64_t cycles)
{
    ETERegisters *r = batch->r;
    ETEMatches matches = {};
    ETEOutputs outputs;
    Verdict verdict;

    if (filters->compares) {
        matches = ete_compare(r, &batch->view->context,
                              batch->stream->block & ~1ULL, last);
    }
    outputs = run_resources(batch, filters, &matches, cycles);
    verdict = (Verdict) {
        .is_traced = ete_addresses_pass(r, &matches) && outputs.views &&
                     filters->level_views,
        .broadcasts = broadcasts(r, &matches), .events = outputs.events,
    };
    r->trcrsr = FIELD_DP64(r->trcrsr, TRCRSR, TA, verdict.is_traced);
    if (!verdict.is_traced) {
        batch->stream->needs |= NEED_TRACE_ON;
    }
    return verdict;
}

/* The running block ends with a branch at @source, with these ETE_TAG bits. */
static void trace_branch(ETEBatch *batch, const Filters *filters,
                         uint64_t source, unsigned tag, uint64_t cycles)
{
    ETEPackets *packets = batch->packets;
    Verdict verdict = judge_block(batch, filters, source, cycles);
    uint64_t taken = tag & ETE_TAG_TAKEN;

    if (verdict.is_traced) {
        ete_begin_element(batch);
        packets->atoms |= taken << packets->atom_count++;
        if ((tag & ETE_TAG_INDIRECT) || (taken && verdict.broadcasts)) {
            batch->stream->needs |= NEED_ADDRESS;
        }
        ete_end_element(batch, cycles);
    }
    if (verdict.events) {
        ete_signal_events(batch, verdict.events);
    }
}

/* Whether every block is traced, is A64, and needs no look at its length */
static bool traces_plainly(const ETEBatch *batch, const Filters *filters)
{
    return !filters->compares && filters->resources->views &&
           filters->level_views &&
           (batch->view->context.state & ETE_CONTEXT_AARCH64) &&
           FIELD_EX64(batch->r->trcvictlr, TRCVICTLR, SSSTATUS) &&
           !(batch->r->trcconfigr & (R_TRCCONFIGR_BB_MASK |
                                     R_TRCCONFIGR_CCI_MASK));
}

/* The usual case: look at all but atoms and addresses only now and then. */
static void trace_plainly(ETEBatch *batch, const Filters *filters,
                          const ETEBranch *branch, const ETEBranch *end)
{
    ETEStream *stream = batch->stream;

    batch->r->trcrsr |= R_TRCRSR_TA_MASK;
    while (branch < end) {
        if (stream->needs) {
            ete_begin_element(batch);
        }
        branch = ete_put_branches(
            batch->packets, branch, end,
            stream->needs_timestamp ? 0 : batch->hand_over_at,
            stream->cycles + ETE_TIMESTAMP_GAP);
        stream->needs = branch[-1].tag & ETE_TAG_INDIRECT ? NEED_ADDRESS : 0;
        stream->block = ete_traced_address(batch->view, branch[-1].target);
        run_resources(batch, filters, &no_matches,
                      cycles_at(batch, branch - 1));
        ete_end_element(batch, stream->cycles);
    }
}

void ete_trace_branches(ETEBatch *batch, const ETEBranch *first,
                        const ETEBranch *end)
{
    Filters filters = read_filters(batch);
    ETEStream *stream = batch->stream;

    if (traces_plainly(batch, &filters)) {
        trace_plainly(batch, &filters, first, end);
        return;
    }
    for (const ETEBranch *branch = first; branch < end; branch++) {
        trace_branch(batch, &filters,
                     ete_branch_source(branch, stream->block & ~1ULL),
                     branch->tag, cycles_at(batch, branch));
        stream->block = ete_traced_address(batch->view, branch->target);
    }
}

/* Table D4-19 */
static const ETEExceptionType exception_types[] = {
    [TRANSFER_CALL] = ETE_CALL,
    [TRANSFER_TRAP] = ETE_TRAP,
    [TRANSFER_INSN_DEBUG] = ETE_INST_DEBUG,
    [TRANSFER_DATA_DEBUG] = ETE_DATA_DEBUG,
    [TRANSFER_ALIGNMENT] = ETE_ALIGNMENT,
    [TRANSFER_INSN_FAULT] = ETE_INST_FAULT,
    [TRANSFER_DATA_FAULT] = ETE_DATA_FAULT,
    [TRANSFER_SERROR] = ETE_SYSTEM_ERROR,
    [TRANSFER_IRQ] = ETE_IRQ,
    [TRANSFER_FIQ] = ETE_FIQ,
};

/* An exception is traced if whatever came before it was (D4.5.9.5). */
static void trace_exception(ETEBatch *batch, const Filters *filters,
                            const ProfileTransfer *transfer)
{
    ETEStream *stream = batch->stream;
    bool is_t32 = stream->block & 1;
    uint64_t address = is_t32 ? transfer->source | 1 : transfer->source & ~3ULL;
    Verdict verdict = { .is_traced = FIELD_EX64(batch->r->trcrsr, TRCRSR, TA) };

    if (address > stream->block) {
        verdict = judge_block(batch, filters, address - (is_t32 ? 3 : 4),
                              batch->now);
    }
    if (!verdict.is_traced) {
        stream->block = address;
        stream->needs |= NEED_TRACE_ON;
    }
    if (verdict.is_traced ||
        (transfer->kind == TRANSFER_SERROR &&
         FIELD_EX64(batch->r->trcvictlr, TRCVICTLR, TRCERR))) {
        ete_begin_element(batch);
        ete_put_exception(batch->packets, exception_types[transfer->kind],
                          address);
        stream->needs |= verdict.is_traced ? NEED_ADDRESS : NEED_TRACE_ON;
        ete_end_element(batch, batch->now);
    }
    ete_signal_events(batch, verdict.events);
}

void ete_trace_transfer(ETEBatch *batch, const ProfileTransfer *transfer)
{
    Filters filters = read_filters(batch);

    if (transfer->kind == TRANSFER_RETURN) {
        trace_branch(batch, &filters, transfer->source,
                     ETE_TAG_INDIRECT | ETE_TAG_TAKEN, batch->now);
    } else {
        trace_exception(batch, &filters, transfer);
    }
}
