/*
 * brbe-check=on: reports of doubtful driver behaviour
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "../core/report.h"

static ProfileRule read_while_recording = {
    "brbe-check: read-while-recording"
};
static ProfileRule missing_isb = { "brbe-check: missing-isb" };
static ProfileRule live_change = { "brbe-check: live-change" };
static ProfileRule unknown_state = { "brbe-check: unknown-state" };
static ProfileRule reserved_value = { "brbe-check: reserved-value" };
static ProfileRule inject_while_allowed = {
    "brbe-check: inject-while-allowed"
};
static ProfileRule malformed_inject = { "brbe-check: malformed-inject" };
static ProfileRule stale_record = { "brbe-check: stale-record" };

void brbe_check_reset(CPUARMState *env)
{
    brbe_state(env)->check.unknown =
        BRBE_CHECK_UNKNOWN_BRBCR_EL1 | BRBE_CHECK_UNKNOWN_BRBFCR |
        BRBE_CHECK_UNKNOWN_RECORDS |
        (arm_feature(env, ARM_FEATURE_EL2) ? BRBE_CHECK_UNKNOWN_BRBCR_EL2 : 0);
}

/*
 * A write that starts or stops recording is whole in itself, and one made in
 * a prohibited region is not live.
 */
static void check_live_change(CPUARMState *env, const BRBEWrite *write,
                              uint64_t controls)
{
    BRBEState *brbe = brbe_state(env);

    if (brbe->recording && brbe_records_here(env, &brbe->written) &&
        ((write->value ^ write->old_value) & controls)) {
        profile_report(env, &live_change,
                       "%s changes from 0x%" PRIx64 " to 0x%" PRIx64 " while "
                       "recording runs, so branches are recorded under a "
                       "half-made configuration. Set BRBFCR_EL1.PAUSED first.",
                       write->name, write->old_value, write->value);
    }
}

static void check_brbcr_write(CPUARMState *env, const BRBEWrite *write, int el)
{
    BRBEState *brbe = brbe_state(env);

    brbe->check.unknown &= el == 2 ? ~BRBE_CHECK_UNKNOWN_BRBCR_EL2 :
                                     ~BRBE_CHECK_UNKNOWN_BRBCR_EL1;
    /* A hypervisor may switch its guest's register while it records itself. */
    if (el == arm_current_el(env)) {
        check_live_change(env, write, BRBCR_DEFINED);
    }
    /* Drivers write 0 to stop, and TS matters only to a freeze. */
    if (el == 1 && (write->value & BRBCR_FZP) &&
        !((write->value | brbe->written.brbcr_el2) & BRBCR_TS)) {
        profile_report(env, &reserved_value,
                       "BRBCR_EL1.FZP is set with the reserved TS value 0. "
                       "Choose a time source for BRBTS_EL1.");
    }
}

static void check_brbfcr_write(CPUARMState *env, const BRBEWrite *write)
{
    BRBECheckState *check = &brbe_state(env)->check;
    /* In a prohibited region, a late PAUSED lets no record in. */
    uint64_t needs_isb = BRBFCR_BANK |
                         (brbe_state(env)->recording ? BRBFCR_PAUSED : 0);

    check->unknown &= ~BRBE_CHECK_UNKNOWN_BRBFCR;
    check->unsynchronised |= (write->value ^ write->old_value) & needs_isb;
    check_live_change(env, write, BRBFCR_TYPES | BRBFCR_ENI);
    if (brbfcr_bank(write->value) > 1) {
        profile_report(env, &reserved_value,
                       "BRBFCR_EL1.BANK is set to the reserved value %u. Use "
                       "0 or 1.", brbfcr_bank(write->value));
    }
}

void brbe_check_write(CPUARMState *env, const BRBEWrite *write)
{
    const BRBEControls *written = &brbe_state(env)->written;
    uint64_t res0 = write->value & ~*write->storage;

    if (res0) {
        profile_report(env, &reserved_value,
                       "RES0 bits 0x%" PRIx64 " of %s are written as 1. "
                       "Write them as 0.", res0, write->name);
    }
    if (write->storage == &written->brbcr_el1) {
        check_brbcr_write(env, write, 1);
    } else if (write->storage == &written->brbcr_el2) {
        check_brbcr_write(env, write, 2);
    } else if (write->storage == &written->brbfcr) {
        check_brbfcr_write(env, write);
    }
}

static void check_known_start(CPUARMState *env)
{
    static const char *const cures[] = {
        "write BRBCR_EL1", "write BRBCR_EL2", "write BRBFCR_EL1",
        "run BRB IALL",
    };
    g_autoptr(GString) todo = g_string_new(NULL);

    for (unsigned i = 0; i < ARRAY_SIZE(cures); i++) {
        if (brbe_state(env)->check.unknown & BIT(i)) {
            g_string_append_printf(todo, "%s%s", todo->len ? ", " : "",
                                   cures[i]);
        }
    }
    profile_report(env, &unknown_state,
                   "recording starts with state that is UNKNOWN after reset. "
                   "First %s.", todo->str);
}

void brbe_check_recording(CPUARMState *env, bool starts)
{
    BRBEState *brbe = brbe_state(env);

    if (starts && brbe->check.unknown) {
        check_known_start(env);
    }
    /*
     * Drivers turn every EL off and then read the records. They are stale only
     * once recording has gone on without that EL.
     */
    for (int el = arm_current_el(env) + 1; el <= 3; el++) {
        if (brbe_prohibition_at(env, &brbe->effective, el)) {
            brbe->check.stale_below[el] = ring_next_number(&brbe->ring);
        }
    }
}

void brbe_check_record_read(CPUARMState *env, unsigned index)
{
    BRBEState *brbe = brbe_state(env);
    BRBECheckState *check = &brbe->check;
    BRBERecord record = brbe_record(brbe, index);
    uint64_t number = ring_next_number(&brbe->ring) - 1 - index;
    unsigned el = brbinf_el(record.inf);

    if (brbe->recording) {
        profile_report(env, &read_while_recording,
                       "a record is read while recording runs, so every "
                       "branch moves it. Set BRBFCR_EL1.PAUSED and run ISB "
                       "first.");
    }
    if (check->unsynchronised) {
        profile_report(env, &missing_isb,
                       "a record is read before the change to BRBFCR_EL1.%s "
                       "is synchronised. Put an ISB between them.",
                       check->unsynchronised & BRBFCR_BANK ? "BANK" : "PAUSED");
    }
    if ((record.inf & BRBINF_SOURCE_VALID) &&
        record.source_el != BRBE_EL_UNKNOWN) {
        el = MAX(el, record.source_el);
    }
    if (record.inf && number < check->stale_below[el]) {
        profile_report(env, &stale_record,
                       "record %u holds an EL%u address from before "
                       "recording at EL%u was turned off. Run BRB IALL when "
                       "you narrow what is recorded.", index, el, el);
    }
}

static const char *malformation(const BRBEState *brbe)
{
    uint64_t inf = brbe->inject_inf;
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

    if (!brbe_prohibition_here(env, &brbe->effective)) {
        profile_report(env, &inject_while_allowed,
                       "BRB INJ runs outside a prohibited region, where it "
                       "may do nothing. Turn off recording at this EL first; "
                       "PAUSED is not enough.");
    }
    if (fault) {
        profile_report(env, &malformed_inject,
                       "BRB INJ injects BRBINFINJ_EL1 0x%" PRIx64 ", in "
                       "which %s. Inject only records that hardware could "
                       "have made.", brbe->inject_inf, fault);
    }
}
