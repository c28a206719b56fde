/*
 * The state of the trace unit and its buffer, and where trace is allowed
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_STATE_H
#define TARGET_ARM_BRBE_ETE_STATE_H

#include "../core/buffer.h"
#include "log.h"
#include "packets.h"
#include "registers.h"

/* The unit's bits of ProfilePlan.active */
#define ACTIVE_TRACE_UNIT BIT_ULL(45)   /* enabled, wherever the CPU is */
#define ACTIVE_TRACING BIT_ULL(46)
#define ACTIVE_TRACE_BUFFER BIT_ULL(47)
#define ACTIVE_TRACE_LOSS BIT_ULL(48)   /* tracing, with no buffer enabled */

/* The core's number for an ETEEvent */
#define TRACE_EVENT(number) UNIT_EVENT(ETE, number)

/* An ISB in a prohibited region takes an entry too. */
#define ETE_LOG_ENTRIES (ETE_LOG_INSNS + 1)

/* What the decoder has to be told before the next branch or exception */
enum {
    NEED_SYNCHRONISATION = 1 << 0,
    NEED_TRACE_ON = 1 << 1,
    NEED_CONTEXT = 1 << 2,
    NEED_ADDRESS = 1 << 3,
};

/* What the trace unit saw of the CPU at the last ISB or exception */
typedef struct ETEView {
    bool is_enabled;
    bool is_allowed;            /* enabled, and in no prohibited region */
    ETEContext context;         /* HAS_VMID if TRFCR_EL2.CX shows the VMID */
    uint64_t time_offset;
} ETEView;

/*
 * How far the trace has got. Each count of cycles is a profile_cycles(). They
 * wrap around after a load, so compare only their differences.
 */
typedef struct ETEStream {
    uint64_t block;             /* where the running block began */
    uint64_t cycles;            /* up to which the resources have run */
    uint8_t pulses;             /* see ete_run_resources() */
    uint8_t needs;              /* NEED_* */
    ETEContext context;         /* the last in a packet, if HAS_ID is set */
    uint32_t unsynchronised;    /* bytes since the last synchronisation */
    bool has_lost_bytes;        /* the buffer has discarded some */

    bool count_is_known;
    uint64_t counted_at;        /* the cycles at the last Cycle Count packet */

    bool needs_timestamp;       /* after the next element */
    bool wants_timestamp;       /* a resource's request, which may wait */
    bool has_unstamped_element;
    uint64_t stamped_at;        /* the cycles at the last timestamp */
    uint64_t time, time_at;     /* the last reading of the timer, and when */

    ETEPackets packets;
} ETEStream;

/* ete_resources_are_simple()'s answer, until a register changes */
typedef struct ETESummary {
    bool is_valid, are_simple;
    bool views;                 /* if simple: the event in TRCVICTLR */
} ETESummary;

/* What outlives a reset */
typedef struct ETEKept {
    struct IRQState *interrupt;
    ETEBranch *log;
} ETEKept;

typedef struct ETEState {
    ETEKept kept;
    ETERegisters *live;         /* the registers in effect */
    bool interrupting;          /* the line's level, as last driven */
    /* The clock at which the log is next emptied; 0 if the plan is to choose */
    uint64_t due;
    ETESummary summary;
    ETEView view;
    ETEStream stream;
    ProfileBuffer buffer;
} ETEState;

/* NULL without ete=on */
static inline ETEState *ete_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_ETE];
}

static inline size_t ete_log_length(CPUARMState *env)
{
    return env->profile.ete.next - ete_state(env)->kept.log;
}

static inline bool ete_os_is_locked(CPUARMState *env)
{
    return env->cp15.oslsr_el1 & 2;
}

/* D4.5.2.1, R_VBMLV */
static inline bool ete_is_enabled(CPUARMState *env)
{
    return ete_state(env)->live->trcprgctlr && !ete_os_is_locked(env);
}

static inline bool trbe_is_enabled(const ETERegisters *r)
{
    return FIELD_EX64(r->trblimitr, TRBLIMITR, E);
}

static inline bool trbe_is_running(const ETERegisters *r)
{
    return trbe_is_enabled(r) && !FIELD_EX64(r->trbsr, TRBSR, S);
}

static inline bool ete_security_state_allows(CPUARMState *env)
{
    switch (arm_security_space(env)) {
    case ARMSS_NonSecure:
        return true;
    case ARMSS_Secure:
        return FIELD_EX64(profile_mdcr_el3(env), TRACE_MDCR_EL3, STE);
    case ARMSS_Realm:
        return FIELD_EX64(profile_mdcr_el3(env), TRACE_MDCR_EL3, RLTE);
    default:
        return false;
    }
}

/*
 * Whether the CPU is outside the prohibited regions (D3.2, D6.3.5). Armv9 has
 * AArch32 only at EL0, so nothing under an AArch32 kernel is traced.
 */
static inline bool ete_is_allowed(CPUARMState *env)
{
    const ETEState *ete = ete_state(env);
    int el = arm_current_el(env);
    bool is_el2s = el == 2 || (arm_hcr_el2_eff(env) & HCR_TGE);

    return ((is_el2s ? ete->live->trfcr_el2 : ete->live->trfcr_el1) &
            (el ? R_TRFCR_EXTRE_MASK : R_TRFCR_E0TRE_MASK)) &&
           el < 3 && ete_security_state_allows(env) &&
           (is_a64(env) || (el == 0 && arm_el_is_aa64(env, 1))) &&
           (!trbe_is_enabled(ete->live) ||
            buffer_sees(env, ete->buffer.kind, el));
}

#endif
