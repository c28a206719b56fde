/*
 * When BRBE records, and the records that C code makes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "freeze.h"
#include "record.h"
#include "../core/unknown.h"
#include "../core/update.h"
#include "../trace.h"

/* Lets the monitor tell which EL0 records belong to another process. */
static void note_el0_address_space(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t ttbr = brbe_el0_ttbr(env);

    if (ttbr != brbe->el0_ttbr) {
        brbe->el0_ttbr = ttbr;
        brbe->el0_first_record = ring_next_number(&brbe->ring);
    }
}

void brbe_plan_recording(CPUARMState *env, ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);
    const BRBERegisters *c = brbe->live;
    /*
     * CC and MPRED must be set in both BRBCRs (D19.1.2, R_MJDLC; D19.1.3,
     * R_XHWRB).
     */
    uint64_t agreed = c->brbcr_el1 &
        (arm_feature(env, ARM_FEATURE_EL2) ? c->brbcr_el2 : UINT64_MAX);
    bool was_counting = brbe->ring.counts_cycles;

    brbe->allowed = !brbe_prohibition_here(env);
    brbe->recording = brbe->allowed && !brbe_is_paused(env);
    brbe_plan_freeze(env, plan);
    ring_set_controls(&brbe->ring,
                      (agreed & BRBCR_CC) && profile_prop(env, PROP_PMU_EXACT),
                      agreed & BRBCR_MPRED);
    /*
     * The first record after a break in recording or in counting has no cycle
     * count (D19.1.2, R_MJDLC). The load of a stream is no such break.
     */
    if (!brbe->recording || (!was_counting && on_own_vcpu(env))) {
        ring_restart_count(&brbe->ring);
    }
    if (!brbe->recording) {
        return;
    }
    plan->tb_flags |= BRBE_TB_RECORD(brbfcr_kept_kinds(c->brbfcr)) |
                      PROFILE_TB_ERET_SOURCE |
                      (brbe->ring.counts_cycles ? PROFILE_TB_COUNT : 0);
    plan->wants_mispredictions |= brbe->ring.marks_mispredicts;
    if (arm_current_el(env) == 0) {
        note_el0_address_space(env);
    }
}

/*
 * Whether this exception or return may be recorded. The higher EL decides: by
 * the target's BRBCR.EXCEPTION (D19.1.5, R_KRJQC) or the source's BRBCR.ERTN
 * (D19.1.6, R_ZSHDL). EL3 has neither bit, and only needs recording enabled.
 */
static bool records_transfer(CPUARMState *env, const ProfileTransfer *transfer)
{
    const BRBERegisters *c = brbe_state(env)->live;
    bool returns = transfer->kind == TRANSFER_RETURN;
    int el = returns ? transfer->source_el : arm_current_el(env);

    if (el == 3) {
        return !brbe_prohibition_at(env, 3);
    }
    return (el == 2 ? c->brbcr_el2 : c->brbcr_el1) &
           (returns ? BRBCR_ERTN : BRBCR_EXCEPTION);
}

void brbe_record_transfer(CPUARMState *env, const ProfileTransfer *transfer)
{
    static const uint8_t types[] = {
        [TRANSFER_RETURN] = BRBE_ERET,
        [TRANSFER_CALL] = BRBE_CALL,
        [TRANSFER_TRAP] = BRBE_TRAP,
        [TRANSFER_INSN_DEBUG] = BRBE_INSN_DEBUG,
        [TRANSFER_DATA_DEBUG] = BRBE_DATA_DEBUG,
        [TRANSFER_ALIGNMENT] = BRBE_ALIGNMENT,
        [TRANSFER_INSN_FAULT] = BRBE_INSN_FAULT,
        [TRANSFER_DATA_FAULT] = BRBE_DATA_FAULT,
        [TRANSFER_SERROR] = BRBE_SERROR,
        [TRANSFER_IRQ] = BRBE_IRQ,
        [TRANSFER_FIQ] = BRBE_FIQ,
    };
    BRBEState *brbe = brbe_state(env);
    BRBERing *ring = &brbe->ring;
    uint64_t now = profile_cycles(env);
    BRBERecord record = {
        .source = transfer->source,
        .source_el = transfer->source_el,
        .target = env->pc,
    };

    if (brbe_is_paused(env) || !records_transfer(env, transfer)) {
        return;
    }
    /*
     * The record omits an end that is prohibited (D19.1.5, R_YBJDJ; D19.1.6,
     * R_ZTGMW). The old plan may decide for the source (D19.1.1, R_ZHDCC).
     */
    record.inf = brbe->allowed ? BRBINF_SOURCE_VALID : 0;
    if (!brbe_prohibition_here(env)) {
        record.inf |= BRBINF_TARGET_VALID;
    }
    if (record.inf) {
        record.inf |= types[transfer->kind] << BRBINF_TYPE_SHIFT |
                      arm_current_el(env) << BRBINF_EL_SHIFT |
                      ring_cycle_fields(ring, ring_next_number(ring), now);
        ring_push(ring, brbe_mask_record(record), now);
        profile_count(env, BIT(EVENT_BRANCH_RECORDED));
    }
}

static void reset_injection_registers(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    brbe->inject.inf = profile_unknown(env, BRBINF_DEFINED);
    brbe->inject.source = profile_unknown(env, UINT64_MAX);
    brbe->inject.target = profile_unknown(env, UINT64_MAX);
}

/* Add a record that no code made. The record after it has no cycle count. */
static void push_injected(CPUARMState *env, uint64_t inf, uint64_t source,
                          uint64_t target)
{
    BRBERing *ring = &brbe_state(env)->ring;
    BRBERecord record = { inf, source, target, BRBE_EL_UNKNOWN };

    /*
     * Drop an invalid record (D19.5.1, R_SMBVK): software stops reading at the
     * first, and so would miss the older records.
     */
    if (inf & BRBINF_VALID) {
        ring_push(ring, brbe_mask_record(record), 0);
        ring_restart_count(ring);
    }
}

void brbe_finish_invalidation(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    if (brbe->late.invalidate_at_cse) {
        brbe->late.invalidate_at_cse = false;
        ring_invalidate(&brbe->ring);
    }
}

void brbe_inject(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    trace_brbe_inject(env_cpu(env)->cpu_index, brbe->inject.inf,
                      brbe->inject.source, brbe->inject.target);
    /* BRB IALL may remove a later branch's record, but no injected record. */
    brbe_finish_invalidation(env);
    push_injected(env, brbe->inject.inf, brbe->inject.source,
                  brbe->inject.target);
    brbe->late.first_unsynchronised = ring_next_number(&brbe->ring);
    reset_injection_registers(env);
}

/*
 * BRB IALL must invalidate the records from before the last context
 * synchronisation event (D19.4.1, R_PFRNW). Those from then until the next such
 * event may stay or go (R_WMZKF). Staying is the worse for a driver, so
 * profile-sync keeps them, unless a random choice says otherwise.
 */
void brbe_invalidate(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    BRBERing *ring = &brbe->ring;

    trace_brbe_invalidate(env_cpu(env)->cpu_index, brbe_valid_records(brbe));
    if (!profile_is_late(env) || profile_comes_early(env, 3)) {
        ring_invalidate(ring);
        return;
    }
    ring->first_valid = MAX(ring->first_valid, brbe->late.first_unsynchronised);
    ring_restart_count(ring);
    brbe->late.invalidate_at_cse |= profile_comes_early(env, 2);
}

void brbe_make_visible(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    BRBELate *late = &brbe->late;

    /*
     * Skip the copy if nothing has changed, or at EL0. EL0 cannot read records,
     * and the exception that leaves EL0 calls this function again.
     */
    if (arm_current_el(env) == 0 ||
        (late->visible_next == ring_next_number(&brbe->ring) &&
         late->visible_first_valid == brbe->ring.first_valid)) {
        return;
    }
    late->visible_next = ring_next_number(&brbe->ring);
    late->visible_first_valid = brbe->ring.first_valid;
    for (unsigned i = 0; i < brbe->capacity; i++) {
        late->visible[i] = brbe_record(brbe, i);
    }
}

void brbe_reset_registers(CPUARMState *env)
{
    const uint64_t unknown_brbcr = BRBCR_DEFINED & ~(BRBCR_E0BRE | BRBCR_EXBRE);
    const uint64_t reserved_banks = 2ULL << BRBFCR_BANK_SHIFT;
    BRBERegisters *c = brbe_state(env)->live;

    profile_reset_bits(env, &c->brbcr_el1, unknown_brbcr, 0);
    if (arm_feature(env, ARM_FEATURE_EL2)) {
        profile_reset_bits(env, &c->brbcr_el2, unknown_brbcr, 0);
    }
    profile_reset_bits(env, &c->brbfcr, BRBFCR_DEFINED & ~reserved_banks, 0);
    reset_injection_registers(env);
    for (int i = 0; i < BRBE_MAX_RECORDS; i++) {
        uint64_t inf = profile_unknown(env, UINT64_MAX);
        uint64_t source = profile_unknown(env, UINT64_MAX);

        push_injected(env, inf, source, profile_unknown(env, UINT64_MAX));
    }
    brbe_state(env)->late.first_unsynchronised =
        ring_next_number(&brbe_state(env)->ring);
}
