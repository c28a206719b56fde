/*
 * BRBE's unknown-state rule, and whether software can know PAUSED
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * No finding may depend on a random choice (core/unknown.h). But a freeze sets
 * PAUSED, and a freeze can hang on UNKNOWN controls, UNKNOWN overflow flags or
 * a random skid. So this file tracks when PAUSED is in doubt, and which records
 * were made meanwhile. The rules in check.c pass over those records.
 */

#include "qemu/osdep.h"
#include "unknown.h"
#include "../core/unknown.h"

#define UNKNOWN_CONTROLS                                                    \
    (BRBE_CHECK_UNKNOWN_BRBCR_EL1 | BRBE_CHECK_UNKNOWN_BRBCR_EL2 |          \
     BRBE_CHECK_UNKNOWN_BRBFCR)
#define UNKNOWN_INJECTION                                                   \
    (BRBE_CHECK_UNKNOWN_BRBINFINJ | BRBE_CHECK_UNKNOWN_BRBSRCINJ |          \
     BRBE_CHECK_UNKNOWN_BRBTGTINJ)

static ProfileRule unknown_state = { "unknown-state" };

void brbe_check_reset(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    brbe->check.by_chance_below = ring_next_number(&brbe->ring);
    brbe->check.unknown =
        BRBE_CHECK_UNKNOWN_BRBCR_EL1 | BRBE_CHECK_UNKNOWN_BRBFCR |
        BRBE_CHECK_UNKNOWN_RECORDS | UNKNOWN_INJECTION |
        (arm_feature(env, ARM_FEATURE_EL2) ? BRBE_CHECK_UNKNOWN_BRBCR_EL2 : 0);
}

void brbe_check_injection_write(CPUARMState *env, const ARMCPRegInfo *ri)
{
    /* The three bits are in the order of the registers' opc2. */
    brbe_state(env)->check.unknown &= ~(BRBE_CHECK_UNKNOWN_BRBINFINJ <<
                                        ri->opc2);
}

/* Report @what, with the cure for each BRBE_CHECK_UNKNOWN_* bit in @unknown. */
static void report_unknown(CPUARMState *env, const char *what, uint32_t unknown)
{
    static const char *const cures[] = {
        "write BRBCR_EL1", "write BRBCR_EL2", "write BRBFCR_EL1",
        "run BRB IALL", "write BRBINFINJ_EL1", "write BRBSRCINJ_EL1",
        "write BRBTGTINJ_EL1",
    };
    g_autoptr(GString) todo = g_string_new(NULL);

    for (unsigned i = 0; i < ARRAY_SIZE(cures); i++) {
        if (unknown & BIT(i)) {
            g_string_append_printf(todo, "%s%s", todo->len ? ", " : "",
                                   cures[i]);
        }
    }
    profile_report(env, &unknown_state, "%s. First %s.", what, todo->str);
}

bool brbe_pause_is_unknown(CPUARMState *env)
{
    return profile_unknown_bits(env, &brbe_state(env)->live->brbfcr) &
           BRBFCR_PAUSED;
}

/* The checks go on assuming that PAUSED has the value that software wrote. */
static void mark_pause_unknown(CPUARMState *env)
{
    const uint64_t *brbfcr = &brbe_state(env)->live->brbfcr;

    profile_mark_unknown(env, brbfcr, BRBFCR_PAUSED,
                         profile_as_written(env, brbfcr));
}

bool brbe_check_known_state(CPUARMState *env, const ProfilePlan *plan)
{
    BRBECheckState *check = &brbe_state(env)->check;
    uint32_t unknown = check->unknown & ~UNKNOWN_INJECTION;
    uint64_t flags = plan->unknown_overflows & brbe_freezing_counters(env);

    if (unknown && !check->start_is_reported) {
        check->start_is_reported = true;
        report_unknown(env, "recording starts with state that is UNKNOWN "
                       "after reset", unknown);
    }
    if (flags) {
        profile_report_finding(
            env, &unknown_state, check->freeze_asked_at + 1,
            &check->freeze_asked_at,
            "recording may freeze at once, since FZP was set " AT_PC " and "
            "the overflow flags 0x%" PRIx64 " are UNKNOWN. First clear them, "
            "and write each count before its counter starts.",
            check->freeze_asked_at, flags);
    }
    if (flags || (unknown & UNKNOWN_CONTROLS)) {
        mark_pause_unknown(env);
    }
    if (brbe_pause_is_unknown(env) && check->freeze == FREEZE_NONE) {
        check->records_by_chance = true;
        return false;
    }
    return true;
}

void brbe_check_freeze_begins(CPUARMState *env)
{
    mark_pause_unknown(env);
}

void brbe_check_read(CPUARMState *env, const uint64_t *word, uint64_t value)
{
    BRBEState *brbe = brbe_state(env);

    if (word == &brbe->live->brbfcr && (value & BRBFCR_PAUSED) &&
        brbe->check.freeze == FREEZE_UNSEEN) {
        brbe->check.freeze = FREEZE_SEEN;
    }
}

/*
 * Advance BRBECheckState.freeze. A freeze that may skid is certain only at the
 * first context synchronisation event after software has read the overflow flag
 * or PAUSED (D19.3, S_JCHLT and R_SRJND). Returns true if the freeze has just
 * become certain.
 */
static bool follow_freeze(CPUARMState *env, const ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);
    BRBECheckState *check = &brbe->check;
    uint64_t counters = brbe->frozen_by | brbe->late.freezing;

    if (!brbe_pause_is_unknown(env)) {
        check->freeze = FREEZE_NONE;
        return false;
    }
    if (check->freeze == FREEZE_NONE && !check->records_by_chance &&
        !(check->unknown & UNKNOWN_CONTROLS) && counters &&
        !(plan->unknown_overflows & brbe_freezing_counters(env))) {
        check->freeze = FREEZE_UNSEEN;
    }
    if (check->freeze == FREEZE_UNSEEN &&
        (counters & ~plan->unread_overflows)) {
        check->freeze = FREEZE_SEEN;
    }
    if (profile_prop(env, PROP_SKID) ?
        check->freeze != FREEZE_SEEN || !check->is_at_cse :
        check->freeze == FREEZE_NONE) {
        return false;
    }
    check->freeze = FREEZE_NONE;
    profile_mark_known(env, &brbe->live->brbfcr, BRBFCR_PAUSED);
    return true;
}

bool brbe_follow_unknowns(CPUARMState *env, const ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);
    BRBECheckState *check = &brbe->check;
    bool has_frozen = follow_freeze(env, plan);

    /*
     * A write that ends the doubt is sure to have taken effect only at the next
     * ISB or exception, so the records until then are in doubt too.
     */
    if (check->records_by_chance && check->is_at_cse) {
        check->records_by_chance = false;
        check->by_chance_below = ring_next_number(&brbe->ring);
    }
    check->is_at_cse = false;
    return has_frozen;
}

/* The UNKNOWN registers that BRB INJ would use. VALID picks the addresses. */
static uint32_t unknown_for_injection(const BRBEState *brbe)
{
    uint64_t inf = brbe->inject.inf;
    uint32_t unknown = brbe->check.unknown;

    return unknown & BRBE_CHECK_UNKNOWN_BRBINFINJ ?: unknown &
           ((inf & BRBINF_SOURCE_VALID ? BRBE_CHECK_UNKNOWN_BRBSRCINJ : 0) |
            (inf & BRBINF_TARGET_VALID ? BRBE_CHECK_UNKNOWN_BRBTGTINJ : 0));
}

bool brbe_check_known_injection(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);
    uint32_t unknown = unknown_for_injection(brbe);

    if (unknown) {
        report_unknown(env, "BRB INJ uses state that is UNKNOWN after reset, "
                       "and after each BRB INJ", unknown);
    }
    brbe->check.unknown |= UNKNOWN_INJECTION;
    return !unknown;
}
