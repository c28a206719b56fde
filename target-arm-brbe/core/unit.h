/*
 * What a unit and the core know of each other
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
 * What is to happen until the next plan. The units fill this in, in the order
 * of their rows in units.c.
 */
typedef struct ProfilePlan {
    uint32_t tb_flags;
    /* Plan again as soon as an event's total gets here. */
    uint64_t limit[EVENT_COUNT];
    /* An event that counts each instruction begun, or EVENT_NEVER */
    ProfileEvent counts_begun;
    /* A bit for each activity under way; see ProfileUnit.activities. */
    uint64_t active;

    /* Signals to the units that come later. Masks have a bit per counter. */
    bool wants_mispredictions;
    bool buffer_stops_counters;
    uint64_t counting;
    uint64_t overflowed;        /* the counters' overflow flags */
    uint64_t unread_overflows;  /* set by a count, and not yet seen by MRS */
    uint64_t unknown_overflows; /* only in ProfileUnit.check */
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
    /* The property that turns the unit on, and indexes its state */
    ProfileProperty property;
    size_t state_size;
    /* This many bytes at the start of the state outlive a reset or a load. */
    size_t kept_size;
    /* No stream holds or mentions the unit. */
    bool is_outside_guest;

    /*
     * The unit's block of 64-bit registers, if it has one. Streams find the
     * block by its name and a word by its position, so add only at the end.
     */
    const char *registers_name;
    size_t registers_size;

    /*
     * The unit's bits of ProfilePlan.active: things that it does, which a
     * missing ISB could start early or stop late. Streams hold these bits, so
     * each unit picks free ones and keeps them.
     */
    uint64_t activities;
    /* For a finding, such as "counter 3 may count". The caller frees it. */
    char *(*describe_activity)(uint64_t activity);

    /* The event with Arm's event @number, or EVENT_NOT_IMPLEMENTED */
    ProfileEvent (*find_event)(const ARMCPU *cpu, unsigned number);

    /* Start the unit's own random numbers afresh. */
    void (*seed)(CPUARMState *env, uint64_t seed);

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
    void (*before_change)(CPUARMState *env, const uint64_t *word,
                          uint64_t value);
    void (*plan)(CPUARMState *env, ProfilePlan *plan);
    /* Only the part of a plan that is for later units. Changes no state. */
    void (*preview)(CPUARMState *env, ProfilePlan *plan);
    /*
     * With profile-check, after each plan. The registers are as written, and
     * @plan is what was foreseen from them.
     */
    void (*check)(CPUARMState *env, ProfilePlan *plan);
    /* With late effects: reads are to see the state as it is now. */
    void (*make_visible)(CPUARMState *env);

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
