/*
 * What the barriers do to the records that wait for a unit's buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * With late effects a record goes through these stages (D17.9, I_MLGHW; D6.6):
 *
 *     made --ISB--> synchronised --CSYNC--> covered --DSB--> in memory
 *
 * CSYNC is PSB CSYNC or TSB CSYNC, and any context synchronisation event will
 * do for the ISB. The pointer visibly includes the record after a second such
 * event, following the CSYNC. No MSR after the CSYNC may affect the record, so
 * the record is written before any MSR that could.
 */

#include "qemu/osdep.h"
#include "access.h"
#include "buffer-check.h"
#include "drain.h"
#include "random.h"
#include "update.h"

/* The buffer of @unit, or NULL */
static ProfileBuffer *buffer_of(CPUARMState *env, const ProfileUnit *unit)
{
    return unit->buffer ? unit->buffer(env) : NULL;
}

static void write_covered(CPUARMState *env, ProfileBuffer *buffer)
{
    buffer_write_pending(env, buffer, buffer->pending.covered);
}

static void write_all(CPUARMState *env, ProfileBuffer *buffer)
{
    buffer_write_pending(env, buffer, buffer->pending.size);
}

void drain_at_csync(CPUARMState *env, ProfileBuffer *buffer)
{
    buffer->pending.covered = buffer->pending.synchronised;
    if (profile_checking(env)) {
        profile_update(env);
        buffer_check_barrier(env, buffer, BARRIER_CSYNC);
    }
}

void drain_at_dsb(CPUARMState *env)
{
    FOR_EACH_UNIT(unit, env) {
        ProfileBuffer *buffer = buffer_of(env, *unit);

        if (buffer && buffer->pending.covered) {
            write_covered(env, buffer);
            profile_update(env);
        }
        if (buffer && profile_checking(env)) {
            buffer_check_barrier(env, buffer, BARRIER_DSB);
        }
    }
}

void drain_at_cse(CPUARMState *env, ProfileBuffer *buffer)
{
    BufferPending *pending = &buffer->pending;

    pending->synchronised = pending->size;
    if (pending->size && profile_comes_early(env, 8)) {
        write_all(env, buffer);
    }
    if (profile_checking(env)) {
        buffer_check_barrier(env, buffer, BARRIER_CSE);
    }
    /* AArch32's DSB has no hook, so write the covered records now. */
    if (!is_a64(env)) {
        write_covered(env, buffer);
    }
}

/*
 * The core's count of polls does not serve here: an ISB in the loop ends the
 * lag of other registers, but does not move the pointer.
 */
void drain_at_poll(CPUARMState *env, ProfileBuffer *buffer)
{
    BufferPending *pending = &buffer->pending;

    if (pending->size == pending->covered) {
        pending->polls = 0;
    } else if (++pending->polls >= MAX_POLLS) {
        pending->polls = 0;
        profile_before_write(env);
        write_all(env, buffer);
        profile_after_write(env);
        sync_make_visible(env);
    }
}

void drain_before_regime_write(CPUARMState *env)
{
    FOR_EACH_UNIT(unit, env) {
        ProfileBuffer *buffer = buffer_of(env, *unit);

        if (buffer) {
            write_covered(env, buffer);
        }
        if (buffer && profile_checking(env)) {
            buffer_check_before_regime_write(env, buffer);
        }
    }
}

void drain_after_regime_write(CPUARMState *env, uint32_t key)
{
    if (profile_checking(env)) {
        profile_before_write(env);
        FOR_EACH_UNIT(unit, env) {
            ProfileBuffer *buffer = buffer_of(env, *unit);

            if (buffer) {
                buffer_check_after_regime_write(env, buffer, key);
            }
        }
    }
    profile_update(env);
}

void drain_before_change(CPUARMState *env, ProfileBuffer *buffer,
                         const uint64_t *status, const uint64_t *word,
                         uint64_t value)
{
    if (!buffer->pending.size) {
        return;
    }
    if (word == buffer->limit && !(value & BUFFER_ENABLE)) {
        /* Pending records may be written or dropped (D17.9.1, R_SXWCP). */
        if (profile_comes_early(env, 2)) {
            write_all(env, buffer);
        } else {
            buffer_drop_pending(buffer, buffer->pending.covered);
        }
    } else if (word == buffer->pointer || word == status) {
        write_all(env, buffer);
    }
}

void drain_hide_pending(CPUARMState *env, const ProfileBuffer *buffer)
{
    uint64_t *visible = sync_in_copy(env, COPY_VISIBLE, buffer->pointer);

    *visible -= buffer->pending.size - buffer->pending.covered;
}
