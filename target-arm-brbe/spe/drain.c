/*
 * SPE: what the barriers do to pending records
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * With late effects a record goes through these stages (D17.9):
 *
 *     sampled --event--> synchronised --PSB--> covered --DSB--> in memory
 *
 * PMBPTR_EL1 shows it after an event that follows the PSB. No MSR after the
 * PSB may affect it, so it is written before any that could.
 */

#include "qemu/osdep.h"
#include "buffer.h"
#include "check.h"
#include "drain.h"
#include "../core/random.h"
#include "../core/update.h"

static void write_covered(CPUARMState *env)
{
    spe_write_pending(env, spe_state(env)->pending.covered);
}

void spe_run_psb(CPUARMState *env)
{
    SPEPending *pending = &spe_state(env)->pending;

    pending->covered = pending->synchronised;
    if (profile_checking(env)) {
        profile_update(env);
        spe_check_barrier(env, BARRIER_PSB);
    }
}

void spe_run_dsb(CPUARMState *env)
{
    if (spe_state(env)->pending.covered) {
        write_covered(env);
        profile_update(env);
    }
    if (profile_checking(env)) {
        spe_check_barrier(env, BARRIER_DSB);
    }
}

void spe_drain_at_event(CPUARMState *env)
{
    SPEPending *pending = &spe_state(env)->pending;

    pending->synchronised = pending->size;
    if (pending->size && profile_comes_early(env, 8)) {
        spe_write_pending(env, pending->size);
    }
    if (profile_checking(env)) {
        spe_check_barrier(env, BARRIER_EVENT);
    }
    /* AArch32's DSB has no hook. */
    if (!is_a64(env)) {
        write_covered(env);
    }
}

/* An ISB in the loop does not move the pointer, so the core's count fails. */
void spe_poll_pointer(CPUARMState *env)
{
    SPEPending *pending = &spe_state(env)->pending;

    if (pending->size == pending->covered) {
        pending->polls = 0;
    } else if (++pending->polls >= MAX_POLLS) {
        pending->polls = 0;
        profile_before_write(env);
        spe_write_pending(env, pending->size);
        profile_after_write(env);
        sync_show(env);
    }
}

void spe_before_regime_write(CPUARMState *env)
{
    write_covered(env);
    if (profile_checking(env)) {
        spe_check_before_regime_write(env);
    }
}

void spe_after_regime_write(CPUARMState *env, uint32_t key)
{
    if (profile_checking(env)) {
        profile_before_write(env);
        spe_check_after_regime_write(env, key);
    }
    profile_update(env);
}

void spe_land(CPUARMState *env, const uint64_t *word, uint64_t value)
{
    SPEState *spe = spe_state(env);
    SPEPending *pending = &spe->pending;

    if (!pending->size) {
        return;
    }
    if (word == &spe->live->pmblimitr && !FIELD_EX64(value, PMBLIMITR, E)) {
        /* They may be written or dropped (D17.9.1). */
        if (profile_comes_early(env, 2)) {
            spe_write_pending(env, pending->size);
        } else {
            spe_drop_pending(env, pending->covered);
        }
    } else if (word == &spe->live->pmbptr || word == &spe->live->pmbsr) {
        spe_write_pending(env, pending->size);
    }
}

void spe_show(CPUARMState *env)
{
    const SPEPending *pending = &spe_state(env)->pending;
    SPERegisters *shown = (SPERegisters *)profile_core(env)->sync->shown.spe;

    shown->pmbptr -= pending->size - pending->covered;
}
