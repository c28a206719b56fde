/*
 * An idle state in which the units lose their state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * QEMU's PSCI treats every CPU_SUSPEND as standby. With profile-power-down, a
 * request to power down resets the units and resumes at the entry point. The
 * rest of the CPU keeps its state.
 *
 * The guest turns the GIC's CPU interface off first, and QEMU has no power
 * controller to wake the CPU on an interrupt. So a timer wakes the CPU.
 */

#include "qemu/osdep.h"
#include "qemu/timer.h"
#include "exec/cputlb.h"
#include "profile.h"
#include "../hooks.h"

#define POWER_STATE_DOWN BIT(16)
#define SLEEP_NS (2 * SCALE_MS)

bool arm_cpu_powers_down(const ARMCPU *cpu)
{
    return cpu->profile && cpu->profile->config.value[PROP_POWER_DOWN];
}

void profile_cpu_suspend(CPUARMState *env, const uint64_t *call)
{
    ARMCPU *cpu = env_archcpu(env);
    int el = arm_feature(env, ARM_FEATURE_EL2) ? 2 : 1;

    if (!arm_cpu_powers_down(cpu) || !(call[1] & POWER_STATE_DOWN) ||
        !is_a64(env)) {
        return;
    }
    aarch64_save_sp(env, arm_current_el(env));
    pstate_write(env, PSTATE_DAIF | aarch64_pstate_mode(el, true));
    aarch64_restore_sp(env, el);
    for (int i = 1; i <= el; i++) {
        env->cp15.sctlr_el[i] &= ~(uint64_t)(SCTLR_M | SCTLR_C);
    }
    env->pc = call[2];
    env->xregs[0] = call[3];
    tlb_flush(CPU(cpu));
    arm_rebuild_hflags(env);

    profile_reset(cpu);
    profile_firmware_reset(cpu, el);
    timer_mod_ns(cpu->wfxt_timer,
                 qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) + SLEEP_NS);
}
