/*
 * Exception entry and return, as BRBE, the exact PMU and SPE see them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "syndrome.h"
#include "profile.h"
#include "record.h"
#include "check.h"
#include "pmu/counters.h"
#include "spe/spe.h"

static BRBEType gcs_exception_type(uint32_t syndrome)
{
    switch (FIELD_EX32(syndrome, GCS_ISS, EXTYPE)) {
    case GCS_ET_DataCheck:
        return BRBE_DATA_FAULT;
    case GCS_ET_EXLOCK:
        return BRBE_INSN_FAULT;
    default:
        return BRBE_TRAP;
    }
}

static BRBEType syndrome_type(uint32_t syndrome)
{
    switch (syn_get_ec(syndrome)) {
    case EC_INSNABORT:
    case EC_INSNABORT_SAME_EL:
    case EC_BTITRAP:
        return BRBE_INSN_FAULT;
    case EC_DATAABORT:
    case EC_DATAABORT_SAME_EL:
    case EC_PACFAIL:
        return BRBE_DATA_FAULT;
    case EC_GPC:
        return FIELD_EX32(syndrome, GPC_ISS, InD) ? BRBE_INSN_FAULT :
                                                    BRBE_DATA_FAULT;
    case EC_GCS:
        return gcs_exception_type(syndrome);
    case EC_PCALIGNMENT:
    case EC_SPALIGNMENT:
        return BRBE_ALIGNMENT;
    case EC_BREAKPOINT:
    case EC_BREAKPOINT_SAME_EL:
    case EC_SOFTWARESTEP:
    case EC_SOFTWARESTEP_SAME_EL:
    case EC_AA32_BKPT:
    case EC_AA64_BKPT:
    case EC_VECTORCATCH:
        return BRBE_INSN_DEBUG;
    case EC_WATCHPOINT:
    case EC_WATCHPOINT_SAME_EL:
        return BRBE_DATA_DEBUG;
    default:
        return BRBE_TRAP;
    }
}

/*
 * The syndrome comes second: interrupts leave a stale one, and a trapped SVC
 * or SMC carries that of a call.
 */
static BRBEType exception_type(CPUARMState *env)
{
    switch (env_cpu(env)->exception_index) {
    case EXCP_IRQ:
    case EXCP_VIRQ:
    case EXCP_NMI:
    case EXCP_VINMI:
        return BRBE_IRQ;
    case EXCP_FIQ:
    case EXCP_VFIQ:
    case EXCP_VFNMI:
        return BRBE_FIQ;
    case EXCP_VSERR:
        return BRBE_SERROR;
    case EXCP_SWI:
    case EXCP_HVC:
    case EXCP_SMC:
        return BRBE_CALL;
    default:
        return syndrome_type(env->exception.syndrome);
    }
}

static bool is_asynchronous(BRBEType type)
{
    return type == BRBE_IRQ || type == BRBE_FIQ || type == BRBE_SERROR;
}

/* Whether the exception can have cut an instruction short */
static bool interrupts_instruction(CPUARMState *env, BRBEType type)
{
    uint32_t syndrome = env->exception.syndrome;

    if (is_asynchronous(type)) {
        return false;
    }
    switch (syn_get_ec(syndrome)) {
    case EC_INSNABORT:
    case EC_INSNABORT_SAME_EL:
    case EC_BREAKPOINT:
    case EC_BREAKPOINT_SAME_EL:
        return false;
    case EC_GPC:
        return type == BRBE_DATA_FAULT;
    case EC_SOFTWARESTEP:
    case EC_SOFTWARESTEP_SAME_EL:
        /* With no step done, a TB stood in for the next instruction. */
        return !FIELD_EX32(syndrome, SOFTSTEP_ISS, ISV);
    default:
        return true;
    }
}

/*
 * An exception that does not unwind leaves the clock at the end of its TB. It
 * came from the last hazard if it returns there and nothing has run since.
 */
static void take_back_unretired(CPUARMState *env, BRBEType type, uint64_t pc)
{
    ProfileClock *clock = &env->profile.clock;

    if (clock->hazard_retired == clock->retired &&
        !((clock->hazard_site ^ pc) & HAZARD_PC_MASK) &&
        interrupts_instruction(env, type)) {
        clock->retired -= clock->hazard_site >> HAZARD_UNRETIRED_SHIFT;
    }
    clock->hazard_site = 0;
}

ProfileException profile_before_exception(CPUARMState *env, uint64_t pc)
{
    ProfileException excp = { .source = pc };

    if (!profile_enabled(env)) {
        return excp;
    }
    excp.source_el = arm_current_el(env);
    excp.type = exception_type(env);
    take_back_unretired(env, excp.type, pc);

    if (env->profile.spe.sample.in_flight) {
        spe_exception(env, excp.type == BRBE_CALL, is_asynchronous(excp.type));
    }
    if (env->profile.pmu.running) {
        /* An overflow up to here freezes BRBE before the entry is recorded. */
        pmu_count(env, BIT(PMU_EXCEPTION));
        pmu_exact_account(env, env->profile.clock.retired);
    }
    if (profile_prop(env, PROP_BRBE)) {
        brbe_poll_freeze(env);
        excp.source_recordable = brbe_is_recording(env);
    }
    return excp;
}

/* The EL change hook that follows each of these two calls profile_update(). */

void profile_after_exception(CPUARMState *env, const ProfileException *excp)
{
    if (profile_prop(env, PROP_BRBE)) {
        brbe_check_synchronised(env);
        brbe_record_exception(env, excp);
    }
}

void profile_exception_return(CPUARMState *env, int from_el, uint64_t from_pc)
{
    if (!profile_enabled(env)) {
        return;
    }
    env->profile.clock.hazard_site = 0;
    pmu_count(env, BIT(PMU_EXCEPTION_RETURN) | BIT(PMU_BRANCH) |
                   BIT(PMU_BRANCH_TAKEN));
    spe_exception_return(env);
    if (profile_prop(env, PROP_BRBE)) {
        brbe_check_synchronised(env);
        brbe_record_return(env, from_el, from_pc);
    }
}
