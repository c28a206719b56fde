/*
 * The code counts: their callbacks for the core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The code counts say how often each instruction has retired and each branch
 * was taken, for coverage and exact profiles. The guest cannot see them.
 *
 * A TB adds 1 to a counter on entry, and to another if it leaves its main path
 * (tcg/gen-counts.c). The core reports the rare TB that is cut short, so the
 * counts add up to the clock. blocks.c remembers the paths, and pages.c the
 * code. For a profile, calls.c follows calls and returns too. The counts for
 * each instruction are worked out only when someone reads them (collect.c).
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/madvise.h"
#include "accel/tcg/brbe/input.h"
#include "blocks.h"
#include "budget.h"
#include "calls.h"
#include "pages.h"
#include "state.h"
#include "unit.h"

void counts_clear(CPUARMState *env)
{
    CountsState *state = counts_state(env);
    uint64_t *counters = env->profile.counts.counters;

    if (state->task) {
        calls_account(env);
    }
    /* Leave alone the host's pages that this CPU has never written. */
    for (size_t i = blocks_counters_in_use(); i-- > 0;) {
        if (counters[i]) {
            counters[i] = 0;
        }
    }
    arcs_clear(&state->arcs);
    state->was_cleared = true;
    if (state->task) {
        calls_restart(env);
        tasks_forget();
    }
}

/* Under turns, one thread runs all CPUs. */
static void clear_at_mark(Notifier *notifier, void *unused)
{
    CPUState *cs;

    CPU_FOREACH(cs) {
        counts_clear(cpu_env(cs));
    }
}

static void start_shared_tables(CPUARMState *env)
{
    static Notifier mark;

    if (!mark.notify) {
        budget_set(profile_prop(env, PROP_COUNTS_LIMIT));
        pages_start();
        blocks_start();
        tasks_start();
        mark.notify = clear_at_mark;
        notifier_list_add(&turns_input_marks, &mark);
    }
}

static size_t counters_size(CPUARMState *env)
{
    return ROUND_UP(blocks_most_counters(profile_prop(env, PROP_COUNTS_LIMIT)) *
                    sizeof(uint64_t), qemu_real_host_page_size());
}

/* The counters, and then the arcs */
static size_t memory_size(CPUARMState *env)
{
    return counters_size(env) +
           ROUND_UP(arcs_most_memory(profile_prop(env, PROP_COUNTS_LIMIT)),
                    qemu_real_host_page_size());
}

/* Reserve this CPU's memory, or end QEMU if the host refuses. */
static void counts_allocate(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;
    CountsHot *hot = &env->profile.counts;

    start_shared_tables(env);
    hot->counters = qemu_anon_ram_alloc(memory_size(env), NULL, false, true);
    if (!hot->counters) {
        error_report("code-counts: cannot reserve %zu MiB for CPU %d: choose a "
                     "smaller code-counts-limit", memory_size(env) >> 20,
                     CPU(cpu)->cpu_index);
        exit(EXIT_FAILURE);
    }
    qemu_madvise(hot->counters, memory_size(env), QEMU_MADV_HUGEPAGE);
    hot->state = cpu->profile->unit_state[PROP_CODE_COUNTS];
    arcs_init(&hot->state->arcs, (char *)hot->counters + counters_size(env));
}

/* Another CPU's frames may still point to the arcs, so those stay. */
static void counts_free(ARMCPU *cpu)
{
    task_free(running_task(&cpu->env));
}

/* The clock starts again at a reset or a load, and the CPU is elsewhere. */
static void counts_restart(CPUARMState *env)
{
    if (profile_prop(env, PROP_CODE_COUNTS) == CODE_COUNTS_PROFILE) {
        calls_restart(env);
    }
}

static void counts_plan(CPUARMState *env, ProfilePlan *plan)
{
    plan->tb_flags |= PROFILE_TB_COUNT;
}

static void counts_take_back(CPUARMState *env, unsigned instructions)
{
    arcs_find(&counts_state(env)->arcs,
              arc_key(COUNTS_CUT_SHORT, env->profile.counts.block,
                      instructions))->count++;
}

static void counts_stall(CPUARMState *env, uint64_t cycles)
{
    CountsState *state = counts_state(env);

    if (state->task) {
        arcs_find(&state->arcs, arc_key(COUNTS_STALL, env->profile.counts.site,
                                        SITE_NOWHERE))->count += cycles;
    }
}

static void counts_before_exception(CPUARMState *env,
                                    const ProfileTransfer *transfer)
{
    if (counts_state(env)->task) {
        calls_take_exception(env, transfer);
    }
}

static void counts_synchronise(CPUARMState *env,
                               const ProfileTransfer *transfer)
{
    if (counts_state(env)->task && transfer &&
        transfer->kind == TRANSFER_RETURN) {
        calls_return_from_exception(env, transfer);
    }
}

const ProfileUnit counts_unit = {
    .property = PROP_CODE_COUNTS,
    .state_size = sizeof(CountsState),
    .kept_size = sizeof(CountsState),
    .is_outside_guest = true,
    .allocate = counts_allocate,
    .free = counts_free,
    .before_clear = counts_restart,
    .init = counts_restart,
    .post_load = counts_restart,
    .plan = counts_plan,
    .take_back = counts_take_back,
    .stall = counts_stall,
    .before_exception = counts_before_exception,
    .synchronise = counts_synchronise,
};
