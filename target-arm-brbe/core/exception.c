/*
 * Exception entry and return, and the vCPU's exit from its execution loop
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU's two EL change hooks bracket each exception entry and return. The first
 * describes the transfer, corrects the clock and counts the PMU's events. The
 * second is the context synchronisation event, at which the units record the
 * transfer and plan for the new EL.
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "syndrome.h"
#include "accel/tcg/brbe/turns.h"
#include "exception.h"
#include "update.h"
#include "../hooks.h"

/* Where an exception stands among the instructions */
typedef enum ExceptionMoment {
    MOMENT_BETWEEN,             /* an interrupt, or an instruction's end */
    MOMENT_BEFORE,              /* the next instruction cannot begin */
    MOMENT_WITHIN,              /* an instruction began, and does not retire */
} ExceptionMoment;

static TransferKind gcs_kind(uint32_t syndrome)
{
    switch (FIELD_EX32(syndrome, GCS_ISS, EXTYPE)) {
    case GCS_ET_DataCheck:
        return TRANSFER_DATA_FAULT;
    case GCS_ET_EXLOCK:
        return TRANSFER_INSN_FAULT;
    default:
        return TRANSFER_TRAP;
    }
}

static TransferKind syndrome_kind(uint32_t syndrome)
{
    switch (syn_get_ec(syndrome)) {
    case EC_INSNABORT:
    case EC_INSNABORT_SAME_EL:
    case EC_BTITRAP:
        return TRANSFER_INSN_FAULT;
    case EC_DATAABORT:
    case EC_DATAABORT_SAME_EL:
    case EC_PACFAIL:
        return TRANSFER_DATA_FAULT;
    case EC_GPC:
        return FIELD_EX32(syndrome, GPC_ISS, InD) ? TRANSFER_INSN_FAULT :
                                                    TRANSFER_DATA_FAULT;
    case EC_GCS:
        return gcs_kind(syndrome);
    case EC_PCALIGNMENT:
    case EC_SPALIGNMENT:
        return TRANSFER_ALIGNMENT;
    case EC_BREAKPOINT:
    case EC_BREAKPOINT_SAME_EL:
    case EC_SOFTWARESTEP:
    case EC_SOFTWARESTEP_SAME_EL:
    case EC_AA32_BKPT:
    case EC_AA64_BKPT:
    case EC_VECTORCATCH:
        return TRANSFER_INSN_DEBUG;
    case EC_WATCHPOINT:
    case EC_WATCHPOINT_SAME_EL:
        return TRANSFER_DATA_DEBUG;
    default:
        return TRANSFER_TRAP;
    }
}

/*
 * Classify the pending exception. Go by exception_index before the syndrome: an
 * interrupt leaves a stale syndrome, and a trapped SVC or SMC has a call's.
 */
static TransferKind exception_kind(CPUARMState *env)
{
    switch (env_cpu(env)->exception_index) {
    case EXCP_IRQ:
    case EXCP_VIRQ:
    case EXCP_NMI:
    case EXCP_VINMI:
        return TRANSFER_IRQ;
    case EXCP_FIQ:
    case EXCP_VFIQ:
    case EXCP_VFNMI:
        return TRANSFER_FIQ;
    case EXCP_VSERR:
        return TRANSFER_SERROR;
    case EXCP_SWI:
    case EXCP_HVC:
    case EXCP_SMC:
        return TRANSFER_CALL;
    default:
        return syndrome_kind(env->exception.syndrome);
    }
}

/* Whether the pending exception is "Taken locally", as D14.1.1 defines it */
static bool is_taken_locally(CPUARMState *env)
{
    unsigned el = arm_current_el(env);

    return env->exception.target_el == (el ?: el_is_in_host(env, 0) ? 2 : 1);
}

/*
 * The event that the pending exception counts as (Table D14-1). The table
 * groups BTI, EXLOCK and PAC faults otherwise than TransferKind does.
 */
static ProfileEvent exception_event(CPUARMState *env, TransferKind kind)
{
    bool local = is_taken_locally(env);
    unsigned ec = syn_get_ec(env->exception.syndrome);
    ProfileEvent other = local ? EVENT_LOCAL_OTHER : EVENT_TRAPPED_OTHER;
    ProfileEvent insn_abort = local ? EVENT_LOCAL_INSN_ABORT :
                                      EVENT_TRAPPED_INSN_ABORT;
    ProfileEvent data_abort = local ? EVENT_LOCAL_DATA_ABORT :
                                      EVENT_TRAPPED_DATA_ABORT;

    switch (kind) {
    case TRANSFER_CALL:
        if (env_cpu(env)->exception_index == EXCP_SWI) {
            return local ? EVENT_LOCAL_SVC : other;
        }
        return env_cpu(env)->exception_index == EXCP_HVC ? EVENT_HVC :
                                                           EVENT_SMC;
    case TRANSFER_IRQ:
        return local ? EVENT_LOCAL_IRQ : EVENT_TRAPPED_IRQ;
    case TRANSFER_FIQ:
        return local ? EVENT_LOCAL_FIQ : EVENT_TRAPPED_FIQ;
    case TRANSFER_INSN_DEBUG:
        return insn_abort;
    case TRANSFER_DATA_DEBUG:
    case TRANSFER_SERROR:
        return data_abort;
    case TRANSFER_ALIGNMENT:
        return ec == EC_PCALIGNMENT ? insn_abort : data_abort;
    case TRANSFER_INSN_FAULT:
        return ec == EC_BTITRAP || ec == EC_GCS ? other : insn_abort;
    case TRANSFER_DATA_FAULT:
        return ec == EC_PACFAIL ? other : data_abort;
    default:
        return other;
    }
}

static ExceptionMoment exception_moment(CPUARMState *env, TransferKind kind)
{
    uint32_t syndrome = env->exception.syndrome;

    if (kind == TRANSFER_CALL || kind == TRANSFER_SERROR ||
        kind == TRANSFER_IRQ || kind == TRANSFER_FIQ) {
        return MOMENT_BETWEEN;
    }
    switch (syn_get_ec(syndrome)) {
    case EC_INSNABORT:
    case EC_INSNABORT_SAME_EL:
    case EC_PCALIGNMENT:
    case EC_BREAKPOINT:
    case EC_BREAKPOINT_SAME_EL:
        return MOMENT_BEFORE;
    case EC_GPC:
        return kind == TRANSFER_INSN_FAULT ? MOMENT_BEFORE : MOMENT_WITHIN;
    case EC_SOFTWARESTEP:
    case EC_SOFTWARESTEP_SAME_EL:
        /* ISV tells that an instruction has just been stepped. */
        return FIELD_EX32(syndrome, SOFTSTEP_ISS, ISV) ? MOMENT_BETWEEN :
                                                         MOMENT_BEFORE;
    default:
        return MOMENT_WITHIN;
    }
}

static ExceptionMoment pending_moment(CPUARMState *env)
{
    /* A semihosting call has no syndrome, and retires as one instruction. */
    if (env_cpu(env)->exception_index == EXCP_SEMIHOST) {
        return MOMENT_BETWEEN;
    }
    return exception_moment(env, exception_kind(env));
}

/*
 * Whether QEMU handles the pending exception in place of firmware or a
 * debugger. QEMU then calls no EL change hook.
 */
static bool is_answered_by_qemu(CPUARMState *env)
{
    int exception = env_cpu(env)->exception_index;

    return exception == EXCP_SEMIHOST ||
           arm_is_psci_call(env_archcpu(env), exception);
}

/*
 * When the CPUs take turns: charge a tick for an exception that takes an
 * instruction's place, or return true if the exception must wait for a tick.
 * Neither cost nor order may depend on how the code was cut into TBs, which
 * breakpoints and the branch history change.
 */
static bool waits_for_its_tick(CPUARMState *env)
{
    ExceptionMoment moment = pending_moment(env);

    if (moment == MOMENT_BEFORE && turns_tick_must_wait(env_cpu(env))) {
        return true;
    }
    if (moment == MOMENT_WITHIN) {
        clock_take_back(env);
    }
    if (moment != MOMENT_BETWEEN && clock_left_of_turn(env)) {
        clock_end_turn_after(env, clock_left_of_turn(env) - 1);
    }
    return false;
}

bool profile_puts_off_exception(CPUARMState *env)
{
    if ((env->profile.clock.flags_any & PROFILE_TB_BARRIERS) &&
        is_answered_by_qemu(env)) {
        profile_synchronise(env, NULL);
    }
    /*
     * If the last instruction reached the plan's deadline and the next cannot
     * begin, plan first: an overflow's interrupt comes before this exception.
     */
    if (!clock_runs(env) || !clock_is_due(env) ||
        pending_moment(env) != MOMENT_BEFORE) {
        return turns_enabled && waits_for_its_tick(env);
    }
    profile_update(env);
    return true;
}

/* Complete @transfer for the pending exception, and count its events. */
static void begin_entry(CPUARMState *env, ProfileTransfer *transfer)
{
    ProfileEvent begun;

    transfer->kind = exception_kind(env);
    transfer->cuts_short =
        exception_moment(env, transfer->kind) == MOMENT_WITHIN;
    if (transfer->cuts_short) {
        clock_take_back(env);
    }
    CALL_UNITS(env, before_exception, env, transfer);

    begun = transfer->cuts_short ? profile_core(env)->plan.counts_begun :
                                   EVENT_NEVER;
    if (begun != EVENT_NEVER) {
        profile_add(env, begun, 1);
    }
    profile_add(env, EVENT_EXCEPTION, 1);
    profile_add(env, exception_event(env, transfer->kind), 1);
    /* An overflow up to here must act before any unit records the entry. */
    if (clock_is_due(env) || begun != EVENT_NEVER) {
        profile_update(env);
    }
    profile_poll_stock_pmu(env);
}

static void before_el_change(ARMCPU *cpu, void *opaque)
{
    CPUState *cs = CPU(cpu);
    ProfileTransfer *transfer = &cpu->profile->transfer;

    *transfer = (ProfileTransfer) {
        .kind = TRANSFER_RETURN,
        .source = cs->cc->get_pc(cs),
        .source_el = arm_current_el(&cpu->env),
    };
    if (cs->exception_index >= 0) {
        begin_entry(&cpu->env, transfer);
    } else {
        profile_count(&cpu->env, BIT(EVENT_EXCEPTION_RETURN) |
                      BIT(EVENT_BRANCH) | BIT(EVENT_BRANCH_TAKEN));
        profile_add(&cpu->env, EVENT_DETAIL + DETAIL_INDIRECT_BRANCH, 1);
    }
}

static void after_el_change(ARMCPU *cpu, void *opaque)
{
    profile_synchronise(&cpu->env, &cpu->profile->transfer);
}

void profile_watch_exceptions(ARMCPU *cpu)
{
    arm_register_pre_el_change_hook(cpu, before_el_change, NULL)->scope =
        EL_HOOK_LOCAL;
    arm_register_el_change_hook(cpu, after_el_change, NULL)->scope =
        EL_HOOK_LOCAL;
}

/* An illegal return keeps the EL, so QEMU calls neither EL change hook. */
void profile_illegal_return(CPUARMState *env, uint64_t target)
{
    if (profile_enabled(env)) {
        before_el_change(env_archcpu(env), NULL);
        env->pc = target;
        after_el_change(env_archcpu(env), NULL);
    }
}

/* The CPU may next halt, be inspected or be saved, so account for all now. */
void profile_cpu_exec_exit(CPUState *cs)
{
    CPUARMState *env = cpu_env(cs);
    /*
     * Only a replay leaves the loop with an exception pending. Leave a due plan
     * to that exception, so that the replay goes on as the recording did.
     */
    bool exception_waits = cs->exception_index >= 0;

    if (!clock_runs(env)) {
        return;
    }
    if (exception_waits && pending_moment(env) == MOMENT_WITHIN) {
        clock_take_back(env);
    }
    if (!exception_waits || !clock_is_due(env)) {
        profile_update(env);
    }
    clock_forget_short_tb(env);
}
