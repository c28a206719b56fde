/*
 * The branch history: its callbacks for the core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The history is a long log of every taken branch and exception, for explaining
 * a crash or a hang. It is independent of BRBE, and the guest cannot see it.
 *
 * Generated code appends a record for each taken A64 branch
 * (tcg/exit-history.c), and this file adds exceptions, returns, resets and
 * loads of snapshots. store.c decides which records to keep. Call stacks
 * (calls.c) and folded loops (fold.c) are worked out only when someone reads
 * the history.
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/madvise.h"
#include "qapi/util.h"
#include "calls.h"
#include "unit.h"
#include "../core/clock.h"
#include "../isa/insn.h"

/* A finding has to be quick, so it looks for callers in only this many. */
#define RECORDS_FOR_CALLERS (1 << 17)
#define MAX_CALLERS 8

QEMU_BUILD_BUG_ON((int)HISTORY_CONDITIONAL != BRANCH_CONDITIONAL);
QEMU_BUILD_BUG_ON(HISTORY_FIQ - HISTORY_ERET != TRANSFER_FIQ);

typedef struct HistoryState {
    HistoryStore store;         /* must be first, for history_store() */
    void *memory;
} HistoryState;

static size_t memory_size(CPUARMState *env)
{
    return store_size(profile_prop(env, PROP_HISTORY));
}

/* Reserve the store's memory, or end QEMU if the host refuses. */
static void history_allocate(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;
    HistoryState *state = profile_core(env)->unit_state[PROP_HISTORY];

    state->memory = qemu_anon_ram_alloc(memory_size(env), NULL, false, true);
    if (!state->memory) {
        error_report("branch-history: cannot reserve %zu MiB for CPU %d: "
                     "choose a smaller number", memory_size(env) >> 20,
                     CPU(cpu)->cpu_index);
        exit(EXIT_FAILURE);
    }
    qemu_madvise(state->memory, memory_size(env), QEMU_MADV_HUGEPAGE);
    store_init(&state->store, profile_prop(env, PROP_HISTORY), state->memory,
               &env->profile.history.next);
}

static void history_free(ARMCPU *cpu)
{
    HistoryState *state = cpu->profile->unit_state[PROP_HISTORY];

    qemu_anon_ram_free(state->memory, memory_size(&cpu->env));
}

static void add(CPUARMState *env, uint64_t tag, uint64_t source,
                uint64_t target)
{
    store_add(history_store(env), (HistoryRecord) {
        source, target, clock_now(env) << HISTORY_INSNS_SHIFT | tag,
    });
}

/*
 * Mark a reset or a snapshot, unless the newest record is already that mark. A
 * reset needs no mark in an empty history.
 */
static void add_mark(CPUARMState *env, HistoryKind kind)
{
    const HistoryRecord *newest = store_newest(history_store(env));

    if (newest ? history_kind(newest) != kind : kind != HISTORY_RESET) {
        add(env, kind, 0, 0);
    }
}

static void history_reset(CPUARMState *env)
{
    add_mark(env, HISTORY_RESET);
}

static void history_post_load(CPUARMState *env)
{
    add_mark(env, HISTORY_SNAPSHOT);
}

/*
 * An instruction makes at most one record in generated code, so the room in
 * records is a safe limit in instructions.
 */
static void history_plan(CPUARMState *env, ProfilePlan *plan)
{
    plan->tb_flags |= PROFILE_TB_COUNT | HISTORY_TB_RECORD;
    plan_limit(plan, EVENT_INSN,
               clock_now(env) + store_make_room(history_store(env)));
}

/* Record an exception or return. An ISB leaves no record. */
static void history_synchronise(CPUARMState *env,
                                const ProfileTransfer *transfer)
{
    int el = arm_current_el(env);
    HistoryKind kind;

    if (!transfer) {
        return;
    }
    kind = HISTORY_ERET + transfer->kind;
    add(env, history_tag(kind, transfer->source_el, el), transfer->source,
        profile_pc(env));
    if (history_has_syndrome(kind)) {
        add(env, HISTORY_SYNDROME, env->cp15.esr_el[el], env->cp15.far_el[el]);
    }
}

/* Append the addresses of the open calls and exceptions, innermost first. */
static void history_list_callers(CPUARMState *env, uint64List **tail)
{
    g_autoptr(GArray) copy = store_copy(history_store(env),
                                        RECORDS_FOR_CALLERS);
    const HistoryRecord *records = (HistoryRecord *)copy->data;
    g_autofree uint32_t *frames = calls_find_frames(records, copy->len);
    uint32_t frame = calls_frame_before(frames, copy->len);

    for (int i = 0; i < MAX_CALLERS && frame != NO_FRAME; i++) {
        QAPI_LIST_APPEND(tail, records[frame].source);
        frame = calls_frame_before(frames, frame);
    }
}

const ProfileUnit history_unit = {
    .property = PROP_HISTORY,
    .state_size = sizeof(HistoryState),
    .kept_size = sizeof(HistoryState),
    .is_outside_guest = true,
    .allocate = history_allocate,
    .free = history_free,
    .reset = history_reset,
    .post_load = history_post_load,
    .plan = history_plan,
    .synchronise = history_synchronise,
    .list_callers = history_list_callers,
};
