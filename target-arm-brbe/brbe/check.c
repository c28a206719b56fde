/*
 * The rules of profile-check for BRBE. unknown.c has the unknown-state rule,
 * and docs/strict.md describes them all.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "unknown.h"
#include "../core/unknown.h"

/* TTBR0 without its ASID and CnP */
#define TTBR_TABLES MAKE_64BIT_MASK(1, 47)

static ProfileRule read_while_recording = { "read-while-recording" };
/* Only advice: nothing in D19 or D24.8 forbids a change during recording. */
static ProfileRule live_change = { "live-change", .is_advice = true };
static ProfileRule reserved_value = { "reserved-value" };
static ProfileRule inject_while_allowed = { "inject-while-allowed" };
static ProfileRule malformed_inject = { "malformed-inject" };
static ProfileRule stale_record = { "stale-record" };
static ProfileRule missing_isb = { "missing-isb" };
static ProfileRule outlived_record = { "outlived-record" };
static ProfileRule foreign_record = { "foreign-record" };
static ProfileRule wrong_freeze = { "wrong-freeze" };

void brbe_check_res0(CPUARMState *env, const char *name, uint64_t bits)
{
    if (bits) {
        profile_report(env, &reserved_value,
                       "RES0 bits 0x%" PRIx64 " of %s are written as 1. "
                       "Write them as 0.", bits, name);
    }
}

/* Check a write to BRBCR_EL@el. Returns the bits that live-change watches. */
static uint64_t check_brbcr_write(CPUARMState *env, uint64_t value, int el)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t brbcr_el2 = profile_as_written(env, &brbe->live->brbcr_el2);

    brbe->check.unknown &= el == 2 ? ~BRBE_CHECK_UNKNOWN_BRBCR_EL2 :
                                     ~BRBE_CHECK_UNKNOWN_BRBCR_EL1;
    if (value & BRBCR_FZP) {
        brbe->check.freeze_asked_at = env->pc;
    }
    /* TS matters only to a freeze, and drivers write 0 to stop recording. */
    if (el == 1 && (value & BRBCR_FZP) && !((value | brbcr_el2) & BRBCR_TS)) {
        profile_report(env, &reserved_value,
                       "BRBCR_EL1.FZP is set with the reserved TS value 0. "
                       "Choose a time source for BRBTS_EL1.");
    }
    /* A hypervisor that records itself may still switch its guest's BRBCR. */
    return el == arm_current_el(env) ? BRBCR_DEFINED : 0;
}

/* Check a write to BRBFCR_EL1. Returns the bits that live-change watches. */
static uint64_t check_brbfcr_write(CPUARMState *env, uint64_t value)
{
    brbe_state(env)->check.unknown &= ~BRBE_CHECK_UNKNOWN_BRBFCR;
    if (brbfcr_bank(value) > 1) {
        profile_report(env, &reserved_value,
                       "BRBFCR_EL1.BANK is set to the reserved value %u. Use "
                       "0 or 1.", brbfcr_bank(value));
    }
    return BRBFCR_TYPES | BRBFCR_ENI;
}

void brbe_check_write(CPUARMState *env, const ProfileWrite *write,
                      uint64_t old_value, bool was_recording)
{
    const BRBERegisters *live = brbe_state(env)->live;
    uint64_t controls = 0;

    if (write->word == &live->brbcr_el1) {
        controls = check_brbcr_write(env, write->set, 1);
    } else if (write->word == &live->brbcr_el2) {
        controls = check_brbcr_write(env, write->set, 2);
    } else if (write->word == &live->brbfcr) {
        controls = check_brbfcr_write(env, write->set);
    }
    /*
     * The change is live only if recording runs both before and after it. A
     * write that starts or stops recording may change other fields too.
     */
    if (was_recording && ((write->set ^ old_value) & controls) &&
        brbe_records_as_written(env)) {
        profile_report(env, &live_change,
                       "%s changes from 0x%" PRIx64 " to 0x%" PRIx64 " while "
                       "recording runs. That is legal, but no record tells "
                       "which configuration made it. Set BRBFCR_EL1.PAUSED "
                       "first.",
                       write->ri->name, old_value, write->set);
    }
}

/*
 * The counters in @overflowed have not frozen BRBE. A driver may mean to freeze
 * on only one side of MDCR_EL2.HPMN, so report wrong-freeze only if FZP is set
 * and covers none of the counters that have been used.
 */
static void check_freeze(CPUARMState *env, uint64_t overflowed)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t asked_at = brbe->check.freeze_asked_at;
    const char *governs = overflowed & profile_el2_counters(env) ?
        "only BRBCR_EL2.FZP governs the counters from MDCR_EL2.HPMN up" :
        "only BRBCR_EL1.FZP governs the counters below MDCR_EL2.HPMN, and a "
        "VHE host sets it through BRBCR_EL12";

    if (asked_at &&
        ((brbe->live->brbcr_el1 | brbe->live->brbcr_el2) & BRBCR_FZP) &&
        !(brbe_freezing_counters(env) & brbe->check.counters_used)) {
        profile_report_finding(
            env, &wrong_freeze, asked_at, &asked_at,
            "an overflow does not freeze, although FZP was set " AT_PC ": %s.",
            asked_at, overflowed & ~CYCLE_COUNTER_BIT ? governs :
            "the cycle counter never does. Count CPU_CYCLES in an event "
            "counter");
    }
}

/*
 * If EL0's tables have changed, mark the older records as outlived. If the
 * kernel stack has changed too, mark them as foreign: a task keeps its kernel
 * stack across exec, so this is another task.
 */
static void watch_el0_address_space(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    BRBECheckState *check = &brbe->check;
    uint64_t tables = brbe_el0_ttbr(env) & TTBR_TABLES;
    uint64_t stack = env->sp_el[el_is_in_host(env, 0) ? 2 : 1];

    if (tables != check->el0_tables && check->el0_tables) {
        check->outlived_below = ring_next_number(&brbe->ring);
        /* The record of the return to EL0 belongs to the new address space. */
        if (brbinf_type(brbe_record(brbe, 0).inf) == BRBE_ERET) {
            check->outlived_below--;
        }
        if (stack != check->el0_kernel_stack) {
            check->foreign_below = check->outlived_below;
        }
    }
    check->el0_tables = tables;
    check->el0_kernel_stack = stack;
}

/* The checks for each plan under which BRBE, as written, records */
static void check_recording(CPUARMState *env, const ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t overflowed = plan->unread_overflows & ~plan->unknown_overflows;

    if (brbe_check_known_state(env, plan) && overflowed) {
        check_freeze(env, overflowed);
    }
    if (arm_current_el(env) == 0) {
        watch_el0_address_space(env);
    }
    /*
     * Drivers turn every EL off and then read the records. So a higher EL's
     * records are stale only once recording has gone on without that EL.
     */
    for (int el = arm_current_el(env) + 1; el <= 3; el++) {
        if (brbe_prohibition_at(env, el)) {
            brbe->check.stale_below[el] = ring_next_number(&brbe->ring);
        }
    }
}

void brbe_check_plan(CPUARMState *env, ProfilePlan *plan)
{
    bool has_frozen = brbe_follow_unknowns(env, plan);

    brbe_state(env)->check.counters_used |= plan->counting;
    if ((plan->active & ACTIVE_RECORDING) && !has_frozen) {
        check_recording(env, plan);
    }
}

/*
 * Whether there are records since the last context synchronisation event, and
 * neither the timing of a write nor a random choice could have prevented them.
 */
static bool has_unsynchronised_records(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t next = ring_next_number(&brbe->ring);

    return next > brbe->late.first_unsynchronised &&
           !brbe_is_by_chance(brbe, next - 1) && !brbe_pause_is_unknown(env) &&
           (hazard_active_at_cse(env) & ACTIVE_RECORDING);
}

void brbe_check_invalidate(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    ProfileUse use = {
        .subject = "BRB IALL", .verb = "runs", .word = &brbe->live->records,
        .needs_stopped = ACTIVE_RECORDING,
    };

    brbe->check.unknown &= ~BRBE_CHECK_UNKNOWN_RECORDS;
    /* BRB IALL may miss an unsynchronised record (D19.4.1, R_WMZKF). */
    if (!hazard_check_use(env, &use) && has_unsynchronised_records(env)) {
        uint64_t branch = brbe_record(brbe, 0).source;

        profile_report_finding(
            env, &missing_isb, profile_pc(env), &branch,
            "BRB IALL runs before the branch " AT_PC " is synchronised, so "
            "its record may stay. Put an ISB between them.", branch);
    }
}

/*
 * Check that a read of a record is synchronised with the end of recording, with
 * BANK (D19.4, I_PPBZP) and with changes to the records (R_PGDLX). Returns true
 * if recording still runs, or if a write or a BRB instruction lacks its ISB.
 */
static bool report_if_unsynchronised(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    ProfileUse use = {
        .subject = "a record", .verb = "is read",
        .needs_stopped = ACTIVE_RECORDING, .encoding = ENCODING_INDIRECT,
        .word = &brbe->live->brbfcr, .bits = BRBFCR_BANK,
    };
    bool found = hazard_check_use(env, &use);

    use.word = &brbe->live->records;
    use.bits = UINT64_MAX;
    use.needs_stopped = 0;
    found |= hazard_check_use(env, &use);
    if (brbe_records_as_written(env)) {
        profile_report(env, &read_while_recording,
                       "a record is read while recording runs, so every "
                       "branch moves it. Set BRBFCR_EL1.PAUSED and run ISB "
                       "first.");
        return true;
    }
    if (!found && has_unsynchronised_records(env)) {
        uint64_t branch = brbe_record(brbe, 0).source;

        profile_report_finding(
            env, &missing_isb, branch, &branch,
            "a record is read before the branch " AT_PC ", the last before "
            "the freeze, is synchronised. Put an ISB between them.", branch);
    }
    return found;
}

/* Report that record @index, whose number is @number, has an old EL0 source. */
static void check_address_space(CPUARMState *env, unsigned index,
                                uint64_t number)
{
    BRBECheckState *check = &brbe_state(env)->check;
    bool foreign = number < check->foreign_below;

    /* Report once, not once per PC: drivers have an MRS for each record. */
    profile_report_by(env, foreign ? &foreign_record : &outlived_record, 0,
                      "record %u holds an EL0 address from %s. Run BRB IALL "
                      "when TTBR0 changes.", index, foreign ?
                      "another task's address space" :
                      "an address space that this task has since left");
}

void brbe_check_record_read(CPUARMState *env, unsigned index)
{
    BRBEState *brbe = brbe_state(env);
    BRBECheckState *check = &brbe->check;
    BRBERecord record = brbe_record(brbe, index);
    uint64_t number = ring_next_number(&brbe->ring) - 1 - index;
    bool has_source = (record.inf & BRBINF_SOURCE_VALID) &&
                      record.source_el != BRBE_EL_UNKNOWN;
    unsigned el = MAX(brbinf_el(record.inf), has_source ? record.source_el : 0);

    /* If the read could return some other record, judge no record. */
    if (report_if_unsynchronised(env) || brbe_is_by_chance(brbe, number) ||
        (profile_unknown_bits(env, &brbe->live->brbfcr) & BRBFCR_BANK)) {
        return;
    }
    if (record.inf && number < check->stale_below[el]) {
        profile_report(env, &stale_record,
                       "record %u holds an EL%u address from before "
                       "recording at EL%u was turned off. Run BRB IALL when "
                       "you narrow what is recorded.", index, el, el);
    }
    if (has_source && record.source_el == 0 && number < check->outlived_below) {
        check_address_space(env, index, number);
    }
}

/*
 * What is wrong with BRBINFINJ_EL1, or NULL. BRB INJ may ignore an invalid or
 * malformed record (D19.5.1, R_SMBVK and R_HNCSX).
 */
static const char *malformation(const BRBEState *brbe)
{
    uint64_t inf = brbe->inject.inf;
    BRBERecord record = { .inf = inf };

    if (!(inf & BRBINF_VALID)) {
        return "VALID is 0";
    }
    if (!brbe_type_name(brbinf_type(inf))) {
        return "TYPE is reserved";
    }
    if (brbe_mask_record(record).inf != inf) {
        return "a field that VALID, CCU or TYPE makes RES0 is set";
    }
    return NULL;
}

void brbe_check_inject(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    const char *fault = malformation(brbe);
    int el = arm_current_el(env);
    ProfileUse use = {
        .subject = "BRB INJ", .verb = "runs", .encoding = ENCODING_INDIRECT,
        .word = el == 2 ? &brbe->live->brbcr_el2 : &brbe->live->brbcr_el1,
        .bits = el == 3 ? 0 : BRBCR_EXBRE,
    };

    /* Outside a prohibited region BRB INJ may do nothing (D19.5.1, I_BCZRK). */
    if (!hazard_check_use(env, &use) && !brbe_prohibition_here(env)) {
        profile_report(env, &inject_while_allowed,
                       "BRB INJ runs outside a prohibited region, where it "
                       "may do nothing. Turn off recording at this EL first; "
                       "PAUSED is not enough.");
    }
    if (brbe_check_known_injection(env) && fault) {
        profile_report(env, &malformed_inject,
                       "BRB INJ injects BRBINFINJ_EL1 0x%" PRIx64 ", in "
                       "which %s. Inject only records that hardware could "
                       "have made.", brbe->inject.inf, fault);
    }
}
