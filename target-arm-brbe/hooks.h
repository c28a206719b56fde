/*
 * The profiling functions that QEMU's own files call
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOOKS_H
#define TARGET_ARM_BRBE_HOOKS_H

#include "target/arm/cpu.h"

/* A CPU's life */
void profile_add_properties(ARMCPU *cpu);
bool profile_finalize(ARMCPU *cpu, Error **errp);
void profile_realize(ARMCPU *cpu);
void profile_free(ARMCPU *cpu);
void profile_reset(ARMCPU *cpu);
void profile_firmware_reset(ARMCPU *cpu, int target_el);
bool arm_cpu_has_brbe(const ARMCPU *cpu);
bool arm_cpu_has_exact_pmu(const ARMCPU *cpu);
bool arm_cpu_has_spe(const ARMCPU *cpu);
bool arm_cpu_powers_down(const ARMCPU *cpu);

/* Migration */
extern const VMStateDescription vmstate_profile;
extern const VMStateDescription vmstate_brbe;
extern const VMStateDescription vmstate_predictor;
void profile_pre_load(ARMCPU *cpu);
bool profile_accepts_stream(ARMCPU *cpu);
void profile_post_load(ARMCPU *cpu);

/* Execution. Exception entry and return come through the EL change hooks. */
void profile_unwind(CPUARMState *env, const uint64_t *data);
void profile_illegal_return(CPUARMState *env, uint64_t target);
void profile_cpu_exec_exit(CPUState *cs);
void profile_mdcr_written(CPUARMState *env);

/* PSCI's CPU_SUSPEND is about to wait. @call is its ID and its arguments. */
void profile_cpu_suspend(CPUARMState *env, const uint64_t *call);

/* If true, drop the pending exception: the CPU will meet it again. */
bool profile_puts_off_exception(CPUARMState *env);

/* Act on the overflow flags of QEMU's own PMU, which any thread may set. */
void profile_poll_stock_pmu(CPUARMState *env);

#endif
