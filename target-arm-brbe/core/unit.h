/*
 * What a unit and the core know of each other
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_UNIT_H
#define TARGET_ARM_BRBE_CORE_UNIT_H

#include "cpu.h"
#include "qapi/qapi-builtin-types.h"
#include "props.h"
#include "../isa/details.h"

/* What the core keeps totals of */
typedef enum ProfileEvent {
    EVENT_INSN,
    EVENT_SAMPLEABLE,           /* an instruction begun while sampling is on */
    EVENT_BRANCH,               /* from here to SME_DATA: by generated code */
    EVENT_BRANCH_TAKEN,
    EVENT_BRANCH_DIRECT,
    EVENT_BRANCH_RETURN,
    EVENT_BRANCH_MISS,
    EVENT_RECORD,
    EVENT_LOAD,
    EVENT_STORE,
    EVENT_ACCESS,
    EVENT_LOAD_AND_STORE,
    EVENT_SVE,
    EVENT_SME,
    EVENT_SME_DATA,
    EVENT_EXCEPTION,
    EVENT_EXCEPTION_RETURN,
    EVENT_SAMPLE,
    EVENT_SAMPLE_KEPT,
    EVENT_SAMPLE_BRANCH,
    EVENT_SAMPLE_LOAD,
    EVENT_SAMPLE_STORE,
    EVENT_SAMPLE_FP,
    EVENT_SAMPLE_SIMD,
    EVENT_SAMPLE_OF_TYPE,       /* these four pass a filter, even one off */
    EVENT_SAMPLE_OF_EVENTS,
    EVENT_SAMPLE_OF_LATENCY,
    EVENT_SAMPLE_OF_SOURCE,
    EVENT_BUFFER_FULL,
    EVENT_CYCLE,                /* an instruction or a stall */
    EVENT_STALL,                /* from here to WALK: by the memory model */
    EVENT_STALL_FRONTEND,
    EVENT_STALL_BACKEND,
    EVENT_L1I_REFILL,
    EVENT_L1D,
    EVENT_L1D_REFILL,
    EVENT_L1D_READ,
    EVENT_L2,
    EVENT_L2_READ,
    EVENT_LAST_LEVEL,
    EVENT_LAST_LEVEL_READ,
    EVENT_LAST_LEVEL_MISS,
    EVENT_LAST_LEVEL_READ_MISS,
    EVENT_PEER_READ,
    EVENT_MODIFYING_PEER_READ,
    EVENT_ITLB_REFILL,
    EVENT_ITLB_WALK,
    EVENT_DTLB,
    EVENT_DTLB_REFILL,
    EVENT_DTLB_WALK,
    EVENT_L2_TLB,
    EVENT_WALK,
    /* No mask has a bit for those below. */
    EVENT_DETAIL,               /* plus an InsnDetail */
    EVENT_LAST_DETAIL = EVENT_DETAIL + DETAIL_COUNT - 1,
    /* Each exception is also one of these (D14.1.5). */
    EVENT_HVC,
    EVENT_SMC,
    EVENT_LOCAL_SVC,
    EVENT_LOCAL_INSN_ABORT,
    EVENT_LOCAL_DATA_ABORT,
    EVENT_LOCAL_IRQ,
    EVENT_LOCAL_FIQ,
    EVENT_LOCAL_OTHER,
    EVENT_TRAPPED_INSN_ABORT,
    EVENT_TRAPPED_DATA_ABORT,
    EVENT_TRAPPED_IRQ,
    EVENT_TRAPPED_FIQ,
    EVENT_TRAPPED_OTHER,
    EVENT_NEVER,
    EVENT_COUNT,
} ProfileEvent;

/* What the units may be doing. The low bits stand for a counter each. */
#define ACTIVE_COUNTERS     MAKE_64BIT_MASK(0, 40)
#define ACTIVE_PMU_IRQ      BIT_ULL(40)
#define ACTIVE_RECORDING    BIT_ULL(41)
#define ACTIVE_FREEZE       BIT_ULL(42)
#define ACTIVE_SAMPLING     BIT_ULL(43)
#define ACTIVE_BUFFER       BIT_ULL(44)

/* The units fill this in, in the order of their table. */
typedef struct ProfilePlan {
    uint32_t tb_flags;
    /* Plan again as soon as an event's total gets here. */
    uint64_t limit[EVENT_COUNT];

    /* For the units that come later */
    bool sampling;
    bool buffer_stops_counters;
    uint64_t overflowed;        /* the PMU's flags */
    uint64_t unread_overflows;  /* set by a count, and not yet seen by MRS */
    uint64_t unknown_overflows; /* only in ProfileUnit.check */
    uint64_t active;
} ProfilePlan;

static inline void plan_limit(ProfilePlan *plan, ProfileEvent event,
                              uint64_t total)
{
    plan->limit[event] = MIN(plan->limit[event], total);
}

typedef enum TransferKind {
    TRANSFER_RETURN,
    TRANSFER_CALL,
    TRANSFER_TRAP,
    TRANSFER_INSN_DEBUG,
    TRANSFER_DATA_DEBUG,
    TRANSFER_ALIGNMENT,
    TRANSFER_INSN_FAULT,
    TRANSFER_DATA_FAULT,
    TRANSFER_SERROR,
    TRANSFER_IRQ,
    TRANSFER_FIQ,
} TransferKind;

/* An exception entry or return */
typedef struct ProfileTransfer {
    TransferKind kind;
    uint64_t source;            /* the ERET, or the preferred return address */
    uint8_t source_el;
    bool cuts_short;            /* an instruction began, and does not retire */
} ProfileTransfer;

/* Any function may be NULL. Only the vCPU itself calls them while it runs. */
typedef struct ProfileUnit {
    ProfileProperty property;   /* turns it on, and names its state */
    size_t state_size;
    /* Its state outlives a reset, and no stream holds or mentions it. */
    bool is_outside_guest;
    /* Other CPUs use its state, so init() clears that, not the core. */
    bool clears_itself;

    void (*allocate)(ARMCPU *cpu);
    void (*free)(ARMCPU *cpu);

    /* Set the ID fields, for all units before any defines its registers. */
    void (*advertise)(ARMCPU *cpu);
    void (*define_registers)(ARMCPU *cpu);

    /* The state has been zeroed, for a reset or for an incoming stream. */
    void (*init)(CPUARMState *env);
    void (*reset)(CPUARMState *env);
    /* Do what Linux's boot protocol asks of the ELs above @target_el. */
    void (*firmware_reset)(CPUARMState *env, int target_el);

    /* A subsection of "cpu/profile", whose opaque is the ARMCPU */
    const VMStateDescription *vmstate;
    void (*post_load)(CPUARMState *env);

    /* Bring the state up to the totals, under the plan made last. */
    void (*account)(CPUARMState *env);
    /* A write to any unit's register is about to take effect. */
    void (*land)(CPUARMState *env, const uint64_t *word, uint64_t value);
    void (*plan)(CPUARMState *env, ProfilePlan *plan);
    /* Only the part of a plan that is for later units. Changes no state. */
    void (*foresee)(CPUARMState *env, ProfilePlan *plan);
    /*
     * With profile-check, after each plan. The registers are as written, and
     * @plan is what was foreseen from them.
     */
    void (*check)(CPUARMState *env, ProfilePlan *plan);
    /* With late effects: reads are to see the state as it is now. */
    void (*show)(CPUARMState *env);

    /* An exception is about to be taken. */
    void (*interrupt)(CPUARMState *env, const ProfileTransfer *transfer);
    /*
     * Each context synchronisation event, with the CPU at its target and the
     * old plan still in force. @transfer is NULL for an ISB.
     */
    void (*synchronise)(CPUARMState *env, const ProfileTransfer *transfer);

    /* For a finding: append the calls that led here, innermost first. */
    void (*list_callers)(CPUARMState *env, uint64List **tail);
} ProfileUnit;

#endif
