/*
 * SPE: what the barriers do to pending records
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * With late effects a record goes through these stages (D17.9, I_MLGHW):
 *
 *     sampled --ISB--> synchronised --PSB--> covered --DSB--> in memory
 *
 * Any context synchronisation event will do for the ISB. PMBPTR_EL1 visibly
 * includes the record after a second such event, following the PSB. No MSR
 * after the PSB may affect the record, so the record is written before any MSR
 * that could.
 */

#include "qemu/osdep.h"
#include "check.h"
#include "drain.h"
#include "../core/random.h"
#include "../core/update.h"

static void write_covered(CPUARMState *env)
{
    ProfileBuffer *buffer = &spe_state(env)->buffer;

    buffer_write_pending(env, buffer, buffer->pending.covered);
}

static void write_all(CPUARMState *env)
{
    ProfileBuffer *buffer = &spe_state(env)->buffer;

    buffer_write_pending(env, buffer, buffer->pending.size);
}

void spe_run_psb(CPUARMState *env)
{
    BufferPending *pending = &spe_state(env)->buffer.pending;

    pending->covered = pending->synchronised;
    if (profile_checking(env)) {
        profile_update(env);
        spe_check_barrier(env, BARRIER_PSB);
    }
}

void spe_run_dsb(CPUARMState *env)
{
    if (spe_state(env)->buffer.pending.covered) {
        write_covered(env);
        profile_update(env);
    }
    if (profile_checking(env)) {
        spe_check_barrier(env, BARRIER_DSB);
    }
}

void spe_drain_at_cse(CPUARMState *env)
{
    BufferPending *pending = &spe_state(env)->buffer.pending;

    pending->synchronised = pending->size;
    if (pending->size && profile_comes_early(env, 8)) {
        write_all(env);
    }
    if (profile_checking(env)) {
        spe_check_barrier(env, BARRIER_CSE);
    }
    /* AArch32's DSB has no hook, so write the covered records now. */
    if (!is_a64(env)) {
        write_covered(env);
    }
}

/*
 * The core's count of polls does not serve here: an ISB in the loop ends the
 * lag of other registers, but does not move the pointer.
 */
void spe_poll_pointer(CPUARMState *env)
{
    BufferPending *pending = &spe_state(env)->buffer.pending;

    if (pending->size == pending->covered) {
        pending->polls = 0;
    } else if (++pending->polls >= MAX_POLLS) {
        pending->polls = 0;
        profile_before_write(env);
        write_all(env);
        profile_after_write(env);
        sync_make_visible(env);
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

void spe_before_change(CPUARMState *env, const uint64_t *word, uint64_t value)
{
    SPEState *spe = spe_state(env);
    BufferPending *pending = &spe->buffer.pending;

    if (!pending->size) {
        return;
    }
    if (word == &spe->live->pmblimitr && !FIELD_EX64(value, PMBLIMITR, E)) {
        /* Pending records may be written or dropped (D17.9.1, R_SXWCP). */
        if (profile_comes_early(env, 2)) {
            write_all(env);
        } else {
            buffer_drop_pending(env, &spe->buffer, pending->covered);
        }
    } else if (word == &spe->live->pmbptr || word == &spe->live->pmbsr) {
        write_all(env);
    }
}

void spe_make_visible(CPUARMState *env)
{
    const BufferPending *pending = &spe_state(env)->buffer.pending;
    SPERegisters *visible =
        sync_in_copy(env, COPY_VISIBLE, spe_state(env)->live);

    visible->pmbptr -= pending->size - pending->covered;
}
