/*
 * Account, plan, publish: the one place where plans reach generated code
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The core keeps a total of each event, and one plan. The plan holds until a
 * register write, a context synchronisation event or the clock's limit. Then:
 *
 * Account: the core brings the totals up to the clock and the tally, and each
 * unit applies them to its own state under the old plan.
 *
 * Plan: each unit in turn says which TB flags it needs, and at which total of
 * an event it must plan again. A unit may signal to the units after it.
 *
 * Publish: the core puts the flags into hflags, and turns the limits into one
 * limit on the clock (clock.c). profile_add() tests the limits of the events
 * that the clock cannot predict.
 */

#include "qemu/osdep.h"
#include "accel/tcg/brbe/turns.h"
#include "sync.h"
#include "tally.h"
#include "update.h"
#include "../hooks.h"

/*
 * Bring the totals up to the clock and the tally. With @within_insn, leave the
 * running instruction out of the instructions and cycles.
 */
static void catch_up(CPUARMState *env, bool within_insn)
{
    ProfileCore *core = profile_core(env);
    uint64_t now = clock_now(env);

    core->total[EVENT_INSN] = now - within_insn;
    core->total[EVENT_CYCLE] = profile_cycles(env) - within_insn;
    if (core->plan.counts_begun != EVENT_NEVER) {
        core->total[core->plan.counts_begun] += now - core->caught_up;
    }
    core->caught_up = now;
    tally_collect(env);
    CALL_UNITS(env, collect, env);
}

/* Bring the totals up to date, and then each unit's state. */
static void account(CPUARMState *env, bool within_insn)
{
    catch_up(env, within_insn);
    CALL_UNITS(env, account, env);
}

/* If this fails, widen TBFLAG_ANY.PROFILE in the patch that adds it. */
QEMU_BUILD_BUG_ON(PROFILE_FLAGS >
                  R_TBFLAG_ANY_PROFILE_LENGTH + R_TBFLAG_A64_PROFILE_LENGTH);

static void publish_flags(CPUARMState *env)
{
    ProfileClock *clock = &env->profile.clock;
    uint32_t flags = profile_core(env)->plan.tb_flags;

    clock->flags_any = extract32(flags, 0, R_TBFLAG_ANY_PROFILE_LENGTH);
    clock->flags_a64 = flags >> R_TBFLAG_ANY_PROFILE_LENGTH;
    DP_TBFLAG_ANY(env->hflags, PROFILE, clock->flags_any);
    if (is_a64(env)) {
        DP_TBFLAG_A64(env->hflags, PROFILE, clock->flags_a64);
    }
}

/*
 * The clock's limit for the three events that follow the clock: instructions,
 * cycles and counts_begun. profile_add() and the tally watch the others.
 */
static uint64_t clock_limit(const ProfileCore *core)
{
    const ProfilePlan *plan = &core->plan;
    uint64_t limit = MIN(plan->limit[EVENT_INSN], limit_for_cycles(core));

    if (plan->counts_begun == EVENT_NEVER) {
        return limit;
    }
    return MIN(limit, core->caught_up + plan->limit[plan->counts_begun] -
                      core->total[plan->counts_begun]);
}

ProfileEvent profile_find_unit_event(const ARMCPU *cpu, unsigned number)
{
    ProfileEvent event = EVENT_NOT_IMPLEMENTED;

    for (const ProfileUnit **unit = cpu->profile->units;
         *unit && event == EVENT_NOT_IMPLEMENTED; unit++) {
        if ((*unit)->find_event) {
            event = (*unit)->find_event(cpu, number);
        }
    }
    return event;
}

/* The overflow flags of QEMU's own PMU; always 0 with the exact PMU */
static uint64_t stock_overflows(CPUARMState *env)
{
    return qatomic_read(&env->cp15.c9_pmovsr);
}

static void plan_and_publish(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);
    ProfilePlan *plan = &core->plan;

    plan_clear(plan);
    /* The clock also counts the ticks of a turn. */
    plan->tb_flags = turns_enabled ? PROFILE_TB_COUNT : 0;
    plan->overflowed = stock_overflows(env);
    CALL_UNITS(env, plan, env, plan);
    if (core->sync) {
        sync_plan(env, plan);
    }
    clock_set_limit(env, tally_plan(env, plan, clock_limit(core)));
    publish_flags(env);
}

static void complete_due_writes(CPUARMState *env)
{
    if (profile_is_late(env)) {
        sync_complete_due(env, clock_now(env));
    }
}

void profile_update(CPUARMState *env)
{
    account(env, false);
    complete_due_writes(env);
    plan_and_publish(env);
}

void profile_load_controls(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);
    ProfileSync *sync = core->sync;

    /* A stream with the list of writes has brought the values in effect too. */
    if (!sync || !sync->came_in_stream) {
        core->controls->mdcr_el2 = env->cp15.mdcr_el2;
        core->controls->mdcr_el3 = env->cp15.mdcr_el3;
    }
}

void profile_resume(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    if (sync && !sync->came_in_stream) {
        sync_finish(env);
    }
    plan_and_publish(env);
}

void profile_restart(CPUARMState *env)
{
    if (profile_core(env)->sync) {
        profile_core(env)->sync->came_in_stream = false;
    }
    profile_load_controls(env);
    profile_resume(env);
}

void profile_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    bool tracked = profile_core(env)->sync;

    if (tracked) {
        account(env, false);
        sync_complete_due(env, DUE_AT_CSE);
        profile_core(env)->sync->count = 0;
    } else {
        catch_up(env, false);
    }
    CALL_UNITS(env, synchronise, env, transfer);
    profile_update(env);
    if (tracked) {
        sync_finish(env);
    }
}

void profile_before_read(CPUARMState *env)
{
    catch_up(env, true);
}

void profile_before_write(CPUARMState *env)
{
    profile_poll_stock_pmu(env);
    account(env, true);
}

void profile_after_write(CPUARMState *env)
{
    plan_and_publish(env);
}

void profile_drop_flags(CPUARMState *env, uint32_t tb_flags)
{
    profile_core(env)->plan.tb_flags &= ~tb_flags;
    publish_flags(env);
}

void profile_poll_stock_pmu(CPUARMState *env)
{
    if (stock_overflows(env) && profile_enabled(env) && on_own_vcpu(env)) {
        profile_update(env);
    }
}
