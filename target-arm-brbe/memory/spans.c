/*
 * The accesses of SVE, SME, DC ZVA, and memory copies and sets
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU makes these accesses inside helpers. So the model notes the operands
 * before the instruction, and afterwards works out which runs of bytes, or
 * "spans", the instruction accessed.
 */

#include "qemu/osdep.h"
#include "qemu/units.h"
#include "accel/tcg/cpu-mmu-index.h"
#include "access.h"
#include "spans.h"
#include "../core/operands.h"

/* A bound, since a debugger could make a copy seem to have done any amount */
#define MOST_BULK_BYTES (4 * GiB)

/* Privilege makes no difference to the model, so use the default MMU index. */
static bool access_span(CPUARMState *env, uint64_t address, uint64_t size,
                        uint32_t traits)
{
    return memory_access(env, address, size, traits,
                         cpu_mmu_index(env_cpu(env), false));
}

/* The size of the registers that @insn loads or stores */
static unsigned vector_bytes(CPUARMState *env, const A64Insn *insn)
{
    unsigned quadwords = insn->traits & INSN_SME ? sme_vq(env) : sve_vq(env);

    return insn->address.vector_bytes ?:
           quadwords * 16 * MAX(insn->predicate.vectors, 1);
}

/* Note the addresses now: a gather may overwrite the vector that holds them. */
static void note_addresses(CPUARMState *env, MemorySpans *spans)
{
    const A64Address *a = &spans->insn.address;
    unsigned esz = spans->insn.predicate.esz;
    unsigned count = a->mode == ADDRESS_GATHER ? sve_vq(env) * 16 >> esz : 1;

    for (unsigned i = 0; i < count; i++) {
        spans->start[i] = operand_address(env, a, i << esz);
    }
    spans->ffr = env->vfp.pregs[FFR_PRED_NUM];
}

/*
 * How many bytes of its registers the instruction got through. A first-fault or
 * non-fault load stopped at the first bit that it cleared in FFR.
 */
static unsigned bytes_done(CPUARMState *env, const MemorySpans *spans)
{
    const ARMPredicateReg *ffr = &env->vfp.pregs[FFR_PRED_NUM];

    for (size_t i = 0; i < ARRAY_SIZE(ffr->p); i++) {
        if (spans->ffr.p[i] & ~ffr->p[i]) {
            return i * 64 + ctz64(spans->ffr.p[i] & ~ffr->p[i]);
        }
    }
    return vector_bytes(env, &spans->insn);
}

static bool is_active(CPUARMState *env, const A64Insn *insn, unsigned element)
{
    return !(insn->traits & INSN_PREDICATED) ||
           operand_is_active(env, &insn->predicate,
                             element << insn->predicate.esz);
}

/*
 * A gather or scatter has a span for each active element. Any other vector
 * access has one span, from its first active element to its last.
 */
static void end_vector(CPUARMState *env, const MemorySpans *spans)
{
    const A64Insn *insn = &spans->insn;
    uint64_t size = insn->address.element_bytes;
    unsigned first = 0, end = bytes_done(env, spans) >> insn->predicate.esz;

    while (first < end && !is_active(env, insn, first)) {
        first++;
    }
    while (end > first + 1 && !is_active(env, insn, end - 1)) {
        end--;
    }
    if (first == end) {
        return;
    }
    if (insn->address.mode == ADDRESS_GATHER) {
        for (unsigned i = first; i < end; i++) {
            if (is_active(env, insn, i)) {
                access_span(env, spans->start[i], size, insn->traits);
            }
        }
    } else if (insn->predicate.how == PREDICATION_ANY) {
        access_span(env, spans->start[0], size, insn->traits);
    } else {
        access_span(env, spans->start[0] + first * size, (end - first) * size,
                    insn->traits);
    }
}

/* A loop has few such instructions, so remember what the classifier said. */
static const A64Insn *classify(MemorySpans *spans, uint32_t word)
{
    KnownInsn *known = &spans->known[word % ARRAY_SIZE(spans->known)];

    if (known->word != word) {
        *known = (KnownInsn) { word, a64_classify(word, false) };
    }
    return &known->insn;
}

void memory_begin_spans(CPUARMState *env, uint32_t word)
{
    MemorySpans *spans = &memory_state(env)->spans;
    const A64Address *a = &spans->insn.address;

    /*
     * QEMU may break off a copy at any page and restart the instruction. Keep
     * the first operands, so that the counts do not depend on the host.
     */
    if (spans->is_bulk_running && spans->word == word) {
        return;
    }
    spans->word = word;
    spans->insn = *classify(spans, word);
    spans->is_bulk_running = spans->insn.traits & (INSN_COPY | INSN_SET);
    if (spans->is_bulk_running) {
        spans->from = operand_register(env, a->base);
        spans->to = operand_register(env, a->target);
        spans->left = operand_register(env, a->size);
    } else {
        note_addresses(env, spans);
    }
}

/* The bytes from @address up to the end of its page, or down to the start */
static uint64_t room_in_page(uint64_t address, bool forwards)
{
    return forwards ? SMALLEST_PAGE_SIZE - address % SMALLEST_PAGE_SIZE :
                      (address - 1) % SMALLEST_PAGE_SIZE + 1;
}

/*
 * Model @size bytes of a copy or set, going up or down from @offset. As in
 * QEMU, each step ends where the source's or the destination's page does.
 */
static void access_bulk(CPUARMState *env, const MemorySpans *spans,
                        uint64_t offset, uint64_t size, bool forwards)
{
    bool copies = spans->insn.traits & INSN_COPY;

    while (size) {
        uint64_t step = MIN(size, room_in_page(spans->to + offset, forwards));
        uint64_t lowest;

        if (copies) {
            step = MIN(step, room_in_page(spans->from + offset, forwards));
        }
        lowest = forwards ? offset : offset - step;
        if ((copies &&
             !access_span(env, spans->from + lowest, step, INSN_LOAD)) ||
            !access_span(env, spans->to + lowest, step, INSN_STORE)) {
            return;
        }
        offset += forwards ? step : -step;
        size -= step;
    }
}

/*
 * Work out from the registers how much a copy or set has done, and model that.
 * QEMU uses the architecture's option A. Going forwards, the prologue moves the
 * pointers to the end, and the size then counts up from below to 0. Going
 * backwards, the pointers stay and the size counts down.
 */
static void end_bulk(CPUARMState *env, MemorySpans *spans)
{
    const A64Address *a = &spans->insn.address;
    uint64_t moved = operand_register(env, a->target) - spans->to;
    uint64_t left = operand_register(env, a->size);
    uint64_t done;

    spans->is_bulk_running = false;
    if (moved) {
        access_bulk(env, spans, 0, MIN(moved + left, MOST_BULK_BYTES), true);
    } else if (a->mode == ADDRESS_BULK_REST && (int64_t)spans->left < 0) {
        done = MIN(left - spans->left, MOST_BULK_BYTES);
        access_bulk(env, spans, spans->left, done, true);
    } else {
        done = MIN(spans->left - left, MOST_BULK_BYTES);
        access_bulk(env, spans, left + done, done, false);
    }
}

void memory_end_spans(CPUARMState *env)
{
    MemorySpans *spans = &memory_state(env)->spans;

    if (spans->is_bulk_running) {
        end_bulk(env, spans);
    } else if (spans->insn.address.mode == ADDRESS_ZERO_BLOCK) {
        access_span(env, spans->start[0], operand_zero_block_size(env),
                    INSN_STORE);
    } else {
        end_vector(env, spans);
    }
}

/* A prologue stays within one page, so a prologue that faults did nothing. */
void memory_before_exception(CPUARMState *env, const ProfileTransfer *transfer)
{
    MemorySpans *spans = &memory_state(env)->spans;

    if (spans->is_bulk_running &&
        spans->insn.address.mode == ADDRESS_BULK_REST) {
        end_bulk(env, spans);
    }
    spans->is_bulk_running = false;
}
