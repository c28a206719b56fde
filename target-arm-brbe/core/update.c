/*
 * Account, plan, publish: the one place where plans reach generated code
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "update.h"
#include "../hooks.h"

static void catch_up(CPUARMState *env, bool within_insn)
{
    ProfileCore *core = profile_core(env);
    uint64_t now = clock_now(env);

    core->total[EVENT_INSN] = now - within_insn;
    if (core->plan.sampling) {
        core->total[EVENT_SAMPLEABLE] += now - core->caught_up;
    }
    core->caught_up = now;
}

static void account(CPUARMState *env, bool within_insn)
{
    catch_up(env, within_insn);
    CALL_UNITS(env, account, env);
}

void profile_take_effect(CPUARMState *env)
{
    profile_core(env)->effective = (ProfileControls) {
        .mdcr_el2 = env->cp15.mdcr_el2,
        .mdcr_el3 = env->cp15.mdcr_el3,
    };
    CALL_UNITS(env, take_effect, env);
}

static void publish_flags(CPUARMState *env)
{
    ProfileClock *clock = &env->profile.clock;
    uint32_t flags = profile_core(env)->plan.tb_flags;

    clock->flags_any = extract32(flags, 0, PROFILE_TB_A64_SHIFT);
    clock->flags_a64 = flags >> PROFILE_TB_A64_SHIFT;
    DP_TBFLAG_ANY(env->hflags, PROFILE, clock->flags_any);
    if (is_a64(env)) {
        DP_TBFLAG_A64(env->hflags, PROFILE, clock->flags_a64);
    }
}

/* Two of the events follow the clock; profile_count() watches the others. */
static uint64_t clock_limit(const ProfileCore *core)
{
    const ProfilePlan *plan = &core->plan;

    if (!plan->sampling) {
        return plan->limit[EVENT_INSN];
    }
    return MIN(plan->limit[EVENT_INSN],
               core->caught_up + plan->limit[EVENT_SAMPLEABLE] -
               core->total[EVENT_SAMPLEABLE]);
}

/* Always 0 with the exact PMU */
static uint64_t stock_overflows(CPUARMState *env)
{
    return qatomic_read(&env->cp15.c9_pmovsr);
}

static void plan_and_publish(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);
    ProfilePlan *plan = &core->plan;

    *plan = (ProfilePlan) {
        .limit = { [0 ... EVENT_COUNT - 1] = UINT64_MAX },
        .overflowed = stock_overflows(env),
    };
    CALL_UNITS(env, plan, env, plan);
    /* The static predictor's answers are constants in the code. */
    if (profile_prop(env, PROP_PREDICTOR) == PREDICTOR_STATIC) {
        plan->tb_flags &= ~PROFILE_TB_PREDICT;
    }
    clock_set_limit(env, clock_limit(core));
    publish_flags(env);
}

void profile_update(CPUARMState *env)
{
    account(env, false);
    plan_and_publish(env);
}

void profile_restart(CPUARMState *env)
{
    profile_take_effect(env);
    plan_and_publish(env);
}

void profile_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    catch_up(env, false);
    CALL_UNITS(env, synchronise, env, transfer);
    profile_update(env);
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

/* No write waits for a context synchronisation event. */
void profile_after_write(CPUARMState *env)
{
    profile_restart(env);
}

void profile_drop_flags(CPUARMState *env, uint32_t tb_flags)
{
    profile_core(env)->plan.tb_flags &= ~tb_flags;
    publish_flags(env);
}

void profile_mdcr_written(CPUARMState *env)
{
    /* Migration writes the registers too, and restarts once it has them all. */
    if (profile_enabled(env) && on_own_vcpu(env)) {
        profile_before_write(env);
        profile_after_write(env);
    }
}

void profile_poll_stock_pmu(CPUARMState *env)
{
    if (stock_overflows(env) && profile_enabled(env) && on_own_vcpu(env)) {
        profile_update(env);
    }
}
