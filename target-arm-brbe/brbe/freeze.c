/*
 * The freeze: a PMU counter's overflow pauses BRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "freeze.h"
#include "unknown.h"
#include "../core/clock.h"
#include "../core/context.h"
#include "../core/random.h"
#include "../trace.h"

/*
 * BRBCR_EL2.TS decides, unless it is 0 (D19.3, R_QKQZL). Where BRBCR_EL1.TS has
 * the reserved value 0 too, we choose virtual time.
 */
static TimestampSource freeze_timestamp_source(const BRBERegisters *c)
{
    uint64_t ts = c->brbcr_el2 & BRBCR_TS ?: c->brbcr_el1 & BRBCR_TS;

    switch (ts >> BRBCR_TS_SHIFT) {
    case 2:
        return TIMESTAMP_OFFSET_PHYSICAL;
    case 3:
        return TIMESTAMP_PHYSICAL;
    default:
        return TIMESTAMP_VIRTUAL;
    }
}

void brbe_finish_freeze(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    if (!brbe->late.freezing) {
        return;
    }
    brbe->live->brbfcr |= BRBFCR_PAUSED;
    brbe->live->brbts = profile_timestamp(env,
                                          freeze_timestamp_source(brbe->live));
    brbe->recording = false;
    brbe->frozen_by = brbe->late.freezing;
    brbe->late.freezing = 0;
    trace_brbe_freeze(env_cpu(env)->cpu_index, brbe->frozen_by,
                      brbe->live->brbts);
}

/*
 * Whether the freeze may be put off further. Once software has read one of the
 * overflow flags, BRBE must be frozen (D19.3, S_JCHLT).
 */
static bool may_skid_on(CPUARMState *env, const ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);

    return brbe->recording && clock_now(env) < brbe->late.freeze_due &&
           !(brbe->late.freezing & ~plan->unread_overflows);
}

void brbe_plan_freeze(CPUARMState *env, ProfilePlan *plan)
{
    BRBEState *brbe = brbe_state(env);
    uint64_t counters = plan->overflowed & brbe_freezing_counters(env);

    /* Freeze only while the guest runs, and not while a stream is loaded. */
    if (on_own_vcpu(env)) {
        if (counters && brbe->recording) {
            if (!brbe->late.freezing) {
                brbe->late.freeze_due = clock_now(env) + profile_skid(env);
                if (profile_checking(env)) {
                    brbe_check_freeze_begins(env);
                }
            }
            brbe->late.freezing |= counters;
        }
        if (!may_skid_on(env, plan)) {
            brbe_finish_freeze(env);
        }
    }
    if (brbe->late.freezing) {
        plan->tb_flags |= PROFILE_TB_COUNT;
        plan_limit(plan, EVENT_INSN, brbe->late.freeze_due);
    }
}
