/*
 * The Arm CPU's side of taking turns (hw/turns/), which makes a run repeat
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "accel/tcg/brbe/turns.h"
#include "migration/vmstate.h"
#include "clock.h"
#include "profile.h"
#include "repeat.h"

#define DESCRIPTOR_VALID BIT(0)
#define DESCRIPTOR_ACCESSED BIT(10)
#define DESCRIPTOR_NOT_GLOBAL BIT(11)

/* A board may have CPUs that are not Arm's, or that lack our clock. */
static bool can_count(CPUState *cs)
{
    return object_dynamic_cast(OBJECT(cs), TYPE_ARM_CPU) &&
           profile_enabled(cpu_env(cs));
}

static void set_ticks_left(CPUState *cs, int64_t ticks)
{
    clock_end_turn_after(cpu_env(cs), ticks);
}

static int64_t ticks_left(CPUState *cs)
{
    return clock_left_of_turn(cpu_env(cs));
}

static const TurnsCounter counter = { can_count, set_ticks_left, ticks_left };

/*
 * QEMU's own section for a CPU lacks the reason for a halt, and the deadlines
 * of the timers above EL1. Nor does loading it stop a WFxT timer that was not
 * running when the state was saved.
 */
static const VMStateDescription vmstate_repeat = {
    .name = "brbe-turns/cpu",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT32(env.halt_reason, ARMCPU),
        VMSTATE_TIMER_PTR(wfxt_timer, ARMCPU),
        VMSTATE_TIMER_PTR(gt_timer[GTIMER_HYP], ARMCPU),
        VMSTATE_TIMER_PTR(gt_timer[GTIMER_SEC], ARMCPU),
        VMSTATE_TIMER_PTR(gt_timer[GTIMER_HYPVIRT], ARMCPU),
        VMSTATE_TIMER_PTR(gt_timer[GTIMER_S_EL2_PHYS], ARMCPU),
        VMSTATE_TIMER_PTR(gt_timer[GTIMER_S_EL2_VIRT], ARMCPU),
        VMSTATE_END_OF_LIST()
    },
};

void repeat_start(ARMCPU *cpu)
{
    turns_counter = &counter;
    if (turns_enabled && cpu->wfxt_timer) {
        vmstate_register(NULL, CPU(cpu)->cpu_index, &vmstate_repeat, cpu);
    }
}

void repeat_after_swap(uint64_t loaded, uint64_t stored)
{
    const uint64_t in_use = DESCRIPTOR_VALID | DESCRIPTOR_ACCESSED |
                            DESCRIPTOR_NOT_GLOBAL;
    CPUState *cs;

    if ((loaded ^ stored) == DESCRIPTOR_ACCESSED &&
        (loaded & in_use) == in_use) {
        CPU_FOREACH(cs) {
            arm_tlb_flush_asids(cs, MAKE_64BIT_MASK(0, NB_MMU_MODES));
        }
    }
}
