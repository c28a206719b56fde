/*
 * What a CPU has to keep in order to go on exactly as it would have
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU's own section lacks why a CPU has halted, and the deadlines of the
 * timers above EL1. Nor does it stop a timer that was not running.
 */

#include "qemu/osdep.h"
#include "accel/tcg/brbe/turns.h"
#include "migration/vmstate.h"
#include "repeat.h"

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

void repeat_register_state(ARMCPU *cpu)
{
    if (turns_enabled && cpu->wfxt_timer) {
        vmstate_register(NULL, CPU(cpu)->cpu_index, &vmstate_repeat, cpu);
    }
}
