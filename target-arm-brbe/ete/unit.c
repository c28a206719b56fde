/*
 * Instruction trace, as the core sees it: FEAT_ETE, FEAT_TRF and FEAT_TRBE
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Where trace is allowed, generated code appends each arm of a branch to a log
 * on the host (log.h). From time to time (session.c) the log becomes a batch of
 * trace. Each block of instructions is filtered (blocks.c) with the help of the
 * resources (resources.c), and becomes elements (batch.c) and packets
 * (packets.c), which go to the guest's buffer (buffer.c).
 */

#include "qemu/osdep.h"
#include "buffer.h"
#include "check.h"
#include "cpregs.h"
#include "session.h"
#include "unit.h"
#include "vmstate.h"
#include "../core/drain.h"
#include "../core/unknown.h"

#define CONTROLS (R_TRACE_MDCR_OWNER_MASK | R_TRACE_MDCR_TTRF_MASK)

static char *ete_describe_activity(uint64_t activity)
{
    return g_strdup(activity == ACTIVE_TRACE_UNIT ?
                    "the trace unit may be enabled" :
                    activity == ACTIVE_TRACING ? "the CPU may be traced" :
                    activity == ACTIVE_TRACE_BUFFER ?
                    "TRBE's buffer may be enabled" :
                    "trace may be discarded for want of a buffer");
}

static ProfileEvent ete_find_event(const ARMCPU *cpu, unsigned number)
{
    switch (number) {
    case 0x400c:    /* TRB_WRAP */
        return TRACE_EVENT(ETE_BUFFER_WRAPS);
    case 0x400e:    /* TRB_TRIG */
        return TRACE_EVENT(ETE_BUFFER_TRIGGERS);
    case 0x4010 ... 0x4013:     /* TRCEXTOUT0 to TRCEXTOUT3 */
        return TRACE_EVENT(ETE_EXTERNAL_OUTPUT + number - 0x4010);
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}

static ProfileBuffer *ete_buffer(CPUARMState *env)
{
    return &ete_state(env)->buffer;
}

/* The log takes host memory only once it is used. */
static void ete_allocate(ARMCPU *cpu)
{
    ETEKept *kept = &ete_state(&cpu->env)->kept;

    kept->log = g_new(ETEBranch, ETE_LOG_ENTRIES);
    qdev_init_gpio_out_named(DEVICE(cpu), &kept->interrupt, "trbe-interrupt",
                             1);
}

static void ete_free(ARMCPU *cpu)
{
    g_free(ete_state(&cpu->env)->kept.log);
}

static void ete_advertise(ARMCPU *cpu)
{
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, TRACEVER, 1);
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, TRACEFILT, 1);
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, TRACEBUFFER, 1);
}

static void ete_init(CPUARMState *env)
{
    ETEState *ete = ete_state(env);

    ete->live = profile_core(env)->unit_registers[PROP_ETE];
    ete->buffer.kind = &trbe_buffer_kind;
    ete->buffer.pointer = &ete->live->trbptr;
    ete->buffer.limit = &ete->live->trblimitr;
    ete->buffer.regime = &ete->live->regime;
    env->profile.ete.next = ete->kept.log;
}

static uint64_t el3_controls(CPUARMState *env)
{
    return CONTROLS | buffer_realm_bit(env, &trbe_buffer_kind);
}

static void ete_reset(CPUARMState *env)
{
    ete_reset_registers(env);
    profile_reset_mdcr(env, 2, CONTROLS, 0);
    profile_reset_mdcr(env, 3, el3_controls(env), R_TRACE_MDCR_OWNER_MASK);
    trbe_drive_irq(env);
}

/* Hand the buffer to Non-secure software at @target_el. */
static void ete_firmware_reset(CPUARMState *env, int target_el)
{
    profile_set_mdcr(env, 3, el3_controls(env), R_TRACE_MDCR_OWNER_MASK);
    if (target_el < 2) {
        profile_set_mdcr(env, 2, CONTROLS, R_TRACE_MDCR_OWNER_MASK);
    }
}

/* The interrupt controller has its own copy of the line. */
static void ete_post_load(CPUARMState *env)
{
    ETEState *ete = ete_state(env);

    ete->interrupting = FIELD_EX64(ete->live->trbsr, TRBSR, IRQ);
    ete->summary.is_valid = false;
    ete->view.is_enabled &= ete->live->trcprgctlr;
    ete->view.is_allowed &= ete->view.is_enabled;
}

static void ete_preview(CPUARMState *env, ProfilePlan *plan)
{
    bool has_buffer = trbe_is_enabled(ete_state(env)->live);

    plan->active |= has_buffer ? ACTIVE_TRACE_BUFFER : 0;
    if (ete_is_enabled(env)) {
        plan->active |= ACTIVE_TRACE_UNIT;
    }
    if (ete_is_enabled(env) && ete_is_allowed(env)) {
        plan->active |= ACTIVE_TRACING | (has_buffer ? 0 : ACTIVE_TRACE_LOSS);
    }
}

static void ete_plan(CPUARMState *env, ProfilePlan *plan)
{
    ETEState *ete = ete_state(env);

    if (ete->interrupting != FIELD_EX64(ete->live->trbsr, TRBSR, IRQ)) {
        trbe_drive_irq(env);
    }
    ete_plan_session(env, plan);
}

static void ete_make_visible(CPUARMState *env)
{
    drain_hide_pending(env, ete_buffer(env));
}

const ProfileUnit ete_unit = {
    .property = PROP_ETE,
    .state_size = sizeof(ETEState),
    .kept_size = sizeof(ETEKept),
    .registers_name = "ete",
    .registers_size = sizeof(ETERegisters),
    .activities = ACTIVE_TRACE_UNIT | ACTIVE_TRACING | ACTIVE_TRACE_BUFFER |
                  ACTIVE_TRACE_LOSS,
    .describe_activity = ete_describe_activity,
    .find_event = ete_find_event,
    .buffer = ete_buffer,
    .allocate = ete_allocate,
    .free = ete_free,
    .advertise = ete_advertise,
    .define_registers = ete_define_registers,
    .init = ete_init,
    .reset = ete_reset,
    .firmware_reset = ete_firmware_reset,
    .vmstate = &vmstate_ete,
    .post_load = ete_post_load,
    .account = ete_account,
    .before_change = ete_before_change,
    .plan = ete_plan,
    .preview = ete_preview,
    .check = ete_check_plan,
    .make_visible = ete_make_visible,
    .synchronise = ete_synchronise,
};
