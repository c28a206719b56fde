/*
 * The profiling functions that QEMU's own files call
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each comment names the caller in QEMU. Exception entry and return are not
 * here: they come through QEMU's EL change hooks (core/exception.c). The hooks
 * also accept a CPU whose units are all off, or that lacks our properties.
 * stubs.c stands in for them in builds with no profiling.
 */

#ifndef TARGET_ARM_BRBE_HOOKS_H
#define TARGET_ARM_BRBE_HOOKS_H

#include "target/arm/cpu.h"

/*
 * From arm_cpu_post_init(), for a CPU that has AArch64: allocate cpu->profile
 * and add our properties. profile_free() frees cpu->profile.
 */
void profile_add_properties(ARMCPU *cpu);

/*
 * From arm_cpu_finalize_features(), once all properties are set: fill in the
 * implied settings, and validate all. Returns false and sets @errp if they
 * cannot work.
 */
bool profile_finalize(ARMCPU *cpu, Error **errp);

/*
 * From arm_cpu_realizefn(), before QEMU defines its own registers: start the
 * units and the speed-ups, set the ID fields and define the units' registers.
 */
void profile_realize(ARMCPU *cpu);

/* From arm_cpu_finalizefn(): free cpu->profile and the units' state. */
void profile_free(ARMCPU *cpu);

/*
 * From arm_cpu_reset_hold(), under TCG, after QEMU has reset its own registers:
 * give the units a cold reset, and plan.
 */
void profile_reset(ARMCPU *cpu);

/*
 * From arm_emulate_firmware_reset(): set the controls of the ELs above
 * @target_el as firmware must, so that a kernel there can use the units.
 */
void profile_firmware_reset(ARMCPU *cpu, int target_el);

/* For the board, once @cpu is realized: whether it has our emulated BRBE */
bool arm_cpu_has_brbe(const ARMCPU *cpu);

/*
 * Whether the exact PMU replaces QEMU's, once profile_finalize() has run. If
 * so, QEMU leaves out its PMU's registers, EL change hooks and interrupt.
 */
bool arm_cpu_has_exact_pmu(const ARMCPU *cpu);

/* For the board, once @cpu is realized: whether it has our emulated SPE */
bool arm_cpu_has_spe(const ARMCPU *cpu);

/* For the board, once @cpu is realized: whether it has our ETE and TRBE */
bool arm_cpu_has_ete(const ARMCPU *cpu);

/* For the board: whether profile-power-down asks for an idle state */
bool arm_cpu_powers_down(const ARMCPU *cpu);

/*
 * Subsections of vmstate_arm_cpu, each absent while its units are off. Format 1
 * put BRBE and the predictor here; other units go inside vmstate_profile.
 */
extern const VMStateDescription vmstate_profile;
extern const VMStateDescription vmstate_brbe;
extern const VMStateDescription vmstate_predictor;

/* From cpu_pre_load(): clear the units, so that a stream loads onto zeroes. */
void profile_pre_load(ARMCPU *cpu);

/*
 * From cpu_post_load(), before any system register is written. Prints an error
 * and returns false if @cpu needs properties that the stream did not bring.
 */
bool profile_accepts_stream(ARMCPU *cpu);

/*
 * From cpu_post_load(), under TCG, once the system registers are written: let
 * the units finish loading, and plan.
 */
void profile_post_load(ARMCPU *cpu);

/*
 * From arm_restore_state_to_opc(): take the instructions that did not retire
 * off the clock. @data is the insn_start words of the interrupted instruction.
 */
void profile_unwind(CPUARMState *env, const uint64_t *data);

/*
 * From helper_exception_return(), before an illegal return changes PSTATE or
 * the PC: treat it as an exception return to @target. May set the PC to
 * @target.
 */
void profile_illegal_return(CPUARMState *env, uint64_t target);

/*
 * TCGCPUOps.cpu_exec_exit: as the vCPU leaves its execution loop, account and
 * plan, so that the monitor, gdb and migration see exact counts.
 */
void profile_cpu_exec_exit(CPUState *cs);

/*
 * TCGCPUOps.tb_refused: @tb would pass the clock's limit, or has become hot.
 * Clear the way, so that the next look-up finds a TB that can run.
 */
void profile_tb_refused(CPUState *cs, struct TranslationBlock *tb);

/*
 * From mdcr_el2_write() and mdcr_el3_write(), once QEMU has stored the value:
 * pass the guest's write on to the units. Ignores a write by any other thread.
 */
void profile_mdcr_written(CPUARMState *env);

/*
 * From arm_handle_psci_call(), just before CPU_SUSPEND waits; @call is its ID
 * and arguments. With profile-power-down, a request to power down resets the
 * units, and moves the CPU to the entry point.
 */
void profile_cpu_suspend(CPUARMState *env, const uint64_t *call);

/*
 * From arm_cpu_do_interrupt(), first of all. Returns true if an overflow or the
 * end of a turn must come before the pending exception. The caller then drops
 * the exception, and the CPU raises it again when it retries the instruction.
 */
bool profile_puts_off_exception(CPUARMState *env);

/*
 * From pmu_update_irq(), and from pmovsr_write() before it clears a flag: plan
 * anew if QEMU's own PMU has an overflow flag set. Any thread may call this,
 * but only the CPU's own acts on the flags.
 */
void profile_poll_stock_pmu(CPUARMState *env);

#endif
