/*
 * The exact PMU's interrupt, and when it is held back
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The line rises right after the instruction that overflowed. With a short
 * enough period that would stop a program for good, which hardware's latency
 * prevents. So the line is held back in two cases. The overflow flag, the
 * counts and BRBE's freeze are never held back here.
 *
 * The first case is the retry of a store-exclusive that failed, up to that
 * store. The return from the interrupt would clear the monitor and make the
 * store fail again.
 *
 * The second case is a storm: a run of crowded interrupts, with next to no
 * progress between them. A storm comes of a period that is shorter than the end
 * of the handler itself.
 *
 * With pmu-skid, each interrupt is first held back by its own skid, a random
 * number of instructions.
 */

#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "hw/core/irq.h"
#include "interrupt.h"
#include "../core/random.h"
#include "../trace.h"

/* Twice the length of the exclusive loop for which Arm promises progress */
#define RETRY_HOLD 64

/* After so many crowded interrupts, hold the next for so many instructions. */
#define STORM_INTERRUPTS 8
#define STORM_HOLD 65536
/*
 * An interrupt is crowded if it comes after fewer instructions than this. Any
 * progress will do at EL0, but a kernel has to keep up with its timer.
 */
#define CROWDED_AT_EL0 1
#define CROWDED_ABOVE_EL0 128

bool pmu_interrupt_requested(CPUARMState *env)
{
    PMUState *pmu = pmu_state(env);
    uint64_t flags = pmu->live->overflowed & pmu->live->interrupts;

    return flags && (flags & pmu_switched_on(env));
}

static void drive_line(CPUARMState *env, bool level)
{
    BQL_LOCK_GUARD();
    pmu_state(env)->interrupt.level = level;
    gicv5_update_ppi_state(env, GICV5_PPI_PMUIRQ, level);
    qemu_set_irq(env_archcpu(env)->pmu_interrupt, level);
}

/* Whether the monitor is set where this EL's last store-exclusive failed */
static bool retries_exclusive(CPUARMState *env)
{
    return env->exclusive_addr != UINT64_MAX &&
           env->profile.pmu.failed_exclusive[arm_current_el(env)] ==
           (env->exclusive_addr | EXCLUSIVE_FAILED);
}

/*
 * How many more instructions to run before asking again, when the line has been
 * held for @waited. Returns 0 to raise the line now.
 */
static uint64_t hold_for(CPUARMState *env, uint64_t waited)
{
    const PMUInterrupt *irq = &pmu_state(env)->interrupt;

    if (env_cpu(env)->halted) {
        return 0;
    }
    if (waited < irq->skid) {
        return irq->skid - waited;
    }
    if (irq->crowded >= STORM_INTERRUPTS) {
        return STORM_HOLD - MIN(waited, STORM_HOLD);
    }
    return waited - irq->skid < RETRY_HOLD && retries_exclusive(env);
}

void pmu_plan_interrupt(CPUARMState *env, ProfilePlan *plan)
{
    PMUInterrupt *irq = &pmu_state(env)->interrupt;
    uint64_t now = profile_total(env, EVENT_INSN);
    bool storm = irq->crowded >= STORM_INTERRUPTS;
    uint64_t hold;

    if (!pmu_interrupt_requested(env)) {
        irq->held = false;
        if (irq->level) {
            drive_line(env, false);
        }
        return;
    }
    if (irq->level) {
        return;
    }
    if (!irq->held) {
        irq->skid = profile_skid(env);
    }
    hold = hold_for(env, irq->held ? now - irq->held_at : 0);
    if (!hold) {
        irq->held = false;
        irq->newly_raised = true;
        irq->crowded = storm ? 0 : irq->crowded;
        drive_line(env, true);
        return;
    }
    if (!irq->held) {
        irq->held = true;
        irq->held_at = now;
        trace_pmu_hold_interrupt(env_cpu(env)->cpu_index,
                                 storm ? "storm" :
                                 irq->skid ? "skid" : "store-exclusive");
    }
    plan->tb_flags |= PROFILE_TB_COUNT;
    plan_limit(plan, EVENT_INSN, now + hold);
}

/*
 * Keep count of crowded interrupts. An interrupt from any source may be the
 * first to stop progress, such as the IPI that a sample raises, and its handler
 * does not count as progress either.
 */
static void watch_interrupt(CPUARMState *env, const ProfileTransfer *transfer)
{
    PMUInterrupt *irq = &pmu_state(env)->interrupt;
    uint64_t progress = profile_total(env, EVENT_INSN) - irq->resumed_at;
    bool crowded = irq->resumed &&
        progress < (transfer->source_el ? CROWDED_ABOVE_EL0 : CROWDED_AT_EL0);

    if (irq->level) {
        irq->crowded = crowded ? irq->crowded + irq->newly_raised : 0;
        irq->newly_raised = false;
    }
    if (irq->level || crowded) {
        irq->resumed = false;
        irq->interrupted_pc = transfer->source;
    }
}

void pmu_watch_transfer(CPUARMState *env, const ProfileTransfer *transfer)
{
    PMUInterrupt *irq = &pmu_state(env)->interrupt;
    CPUState *cs = env_cpu(env);

    if (transfer->kind == TRANSFER_IRQ || transfer->kind == TRANSFER_FIQ) {
        watch_interrupt(env, transfer);
    } else if (transfer->kind == TRANSFER_RETURN && !irq->resumed &&
               cs->cc->get_pc(cs) == irq->interrupted_pc) {
        irq->resumed = true;
        irq->resumed_at = profile_total(env, EVENT_INSN);
    }
}

/* The clock stands still while nothing counts, so it misses some progress. */
void pmu_watch_write(CPUARMState *env)
{
    pmu_state(env)->interrupt.resumed = false;
}

void pmu_reset_interrupt(CPUARMState *env)
{
    drive_line(env, false);
}

void pmu_load_interrupt(CPUARMState *env)
{
    PMUInterrupt *irq = &pmu_state(env)->interrupt;

    irq->level = pmu_interrupt_requested(env) && !irq->held;
}
