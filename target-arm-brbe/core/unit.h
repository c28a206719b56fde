/*
 * The interface between the core and a unit: plans, transfers and callbacks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_UNIT_H
#define TARGET_ARM_BRBE_CORE_UNIT_H

#include "cpu.h"
#include "qapi/qapi-builtin-types.h"
#include "events.h"
#include "../config/props.h"

/*
 * What is to happen until the next plan. The core starts each plan empty, and
 * the units fill it in, in the order of their rows in units.c.
 */
typedef struct ProfilePlan {
    uint32_t tb_flags;
    /* An event that counts each instruction begun, or EVENT_NEVER */
    ProfileEvent counts_begun;
    /* In a preview: the activities under way; see ProfileUnit.activities. */
    uint64_t active;

    /* Signals to the units that come later. Masks have a bit per counter. */
    bool wants_mispredictions;
    bool buffer_stops_counters;
    uint64_t counting;          /* the counters that count here */
    uint64_t overflowed;        /* the counters' overflow flags */
    uint64_t unread_overflows;  /* set by a count, and not yet seen by MRS */
    uint64_t unknown_overflows; /* UNKNOWN flags; only in ProfileUnit.check */

    /* How many events at the end of limit[] are known to have no limit */
    unsigned unlimited;
    /* Plan again as soon as an event's total reaches its limit. */
    uint64_t limit[EVENT_COUNT];
} ProfilePlan;

/* Empty @plan. Each exception does so, and few events ever have a limit. */
static inline void plan_clear(ProfilePlan *plan)
{
    unsigned limited = EVENT_COUNT - plan->unlimited;

    memset(plan, 0, offsetof(ProfilePlan, unlimited));
    memset(plan->limit, 0xff, limited * sizeof(plan->limit[0]));
    plan->unlimited = EVENT_COUNT;
}

/* Ask for a new plan no later than when @event's total reaches @total. */
static inline void plan_limit(ProfilePlan *plan, ProfileEvent event,
                              uint64_t total)
{
    plan->limit[event] = MIN(plan->limit[event], total);
    plan->unlimited = MIN(plan->unlimited, EVENT_COUNT - 1 - event);
}

/* An exception return, or the class of an exception */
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

/* A unit's output buffer in the guest's memory; see buffer.h. */
typedef struct ProfileBuffer ProfileBuffer;

/*
 * A unit's description. Any callback may be NULL. While a vCPU runs, only its
 * own thread calls its callbacks.
 */
typedef struct ProfileUnit {
    /* The property that turns the unit on, and indexes its state */
    ProfileProperty property;
    size_t state_size;
    /*
     * The core allocates state_size zeroed bytes. The first kept_size of them
     * outlive a reset or a load, and the core zeroes the rest again.
     */
    size_t kept_size;
    /* The guest cannot see the unit, and no migration stream mentions it. */
    bool is_outside_guest;

    /*
     * The unit's block of 64-bit registers, if it has one. Streams find the
     * block by its name and a word by its position, so add only at the end.
     */
    const char *registers_name;
    size_t registers_size;

    /*
     * The unit's bits of ProfilePlan.active: things that the unit does, which a
     * missing ISB could start early or stop late. Streams hold the bits, so a
     * unit picks unused bits and never moves them.
     */
    uint64_t activities;
    /*
     * Describe one bit of @activities for a finding, as in "counter 3 may
     * count". The caller frees the text. Required if @activities is not 0.
     */
    char *(*describe_activity)(uint64_t activity);

    /* Return the unit's event for Arm's @number, or EVENT_NOT_IMPLEMENTED. */
    ProfileEvent (*find_event)(const ARMCPU *cpu, unsigned number);

    /* Return the unit's buffer, which the core then drains and checks. */
    ProfileBuffer *(*buffer)(CPUARMState *env);

    /* Restart the unit's own random numbers from @seed. */
    void (*seed)(CPUARMState *env, uint64_t seed);

    /* At realize, once the state and the registers exist: get anything more. */
    void (*allocate)(ARMCPU *cpu);
    /* Free what allocate() got. The core frees the state and the registers. */
    void (*free)(ARMCPU *cpu);

    /* Set the unit's ID fields. All units advertise before any defines. */
    void (*advertise)(ARMCPU *cpu);
    /* Define the unit's system registers and instructions. */
    void (*define_registers)(ARMCPU *cpu);

    /* At a reset and before a load, while the clock and the totals stand */
    void (*before_clear)(CPUARMState *env);
    /* Set up the zeroed state: at realize, at a reset and before a load. */
    void (*init)(CPUARMState *env);
    /* At a reset, after init(): give the registers their reset values. */
    void (*reset)(CPUARMState *env);
    /* Do what Linux's boot protocol asks of the ELs above @target_el. */
    void (*firmware_reset)(CPUARMState *env, int target_el);

    /* A subsection of "cpu/profile", whose opaque is the ARMCPU */
    const VMStateDescription *vmstate;
    /* After a load, with the registers in place and before the first plan */
    void (*post_load)(CPUARMState *env);

    /* Add to the events' totals what the unit has counted apart from them. */
    void (*collect)(CPUARMState *env);
    /* Bring the state up to the events' totals, under the plan made last. */
    void (*account)(CPUARMState *env);
    /* A write is about to change @word, of any unit's registers, to @value. */
    void (*before_change)(CPUARMState *env, const uint64_t *word,
                          uint64_t value);
    /*
     * Add the unit's TB flags, limits and signals to @plan. The core may plan
     * any number of times between two instructions.
     */
    void (*plan)(CPUARMState *env, ProfilePlan *plan);
    /*
     * Predict the unit's activities and its signals to later units from the
     * registers, and put them in @plan. Must change no state, since the checks
     * call this with supposed values in the registers.
     */
    void (*preview)(CPUARMState *env, ProfilePlan *plan);
    /*
     * With profile-check, after each plan: report findings. The registers are
     * as written, and @plan has been previewed from them.
     */
    void (*check)(CPUARMState *env, ProfilePlan *plan);
    /* If profile_is_late(): let reads see the unit's state as it is now. */
    void (*make_visible)(CPUARMState *env);

    /* The last @instructions of the TB that was entered last do not retire. */
    void (*take_back)(CPUARMState *env, unsigned instructions);
    /* The running instruction has stalled for @cycles. */
    void (*stall)(CPUARMState *env, uint64_t cycles);

    /* Before an exception entry, at the old EL, with the clock corrected */
    void (*before_exception)(CPUARMState *env, const ProfileTransfer *transfer);
    /*
     * Called at each context synchronisation event. All writes have taken
     * effect and the CPU is at the target, but the old plan is still in force.
     * @transfer is NULL for an ISB.
     */
    void (*synchronise)(CPUARMState *env, const ProfileTransfer *transfer);

    /* For a finding: append the calls that led here, innermost first. */
    void (*list_callers)(CPUARMState *env, uint64List **tail);
} ProfileUnit;

#endif
