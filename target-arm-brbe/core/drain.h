/*
 * What the barriers do to the records that wait for a unit's buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_DRAIN_H
#define TARGET_ARM_BRBE_CORE_DRAIN_H

#include "buffer.h"

/* Call the functions below only if ProfileCore.sync is not NULL. */

/*
 * PSB CSYNC or TSB CSYNC, whichever is @buffer's: cover the records from before
 * the last ISB or exception.
 */
void drain_at_csync(CPUARMState *env, ProfileBuffer *buffer);

/* A DSB of loads and stores: write each buffer's covered records to memory. */
void drain_at_dsb(CPUARMState *env);

/*
 * A context synchronisation event: the next CSYNC covers all records so far.
 * With profile-sync=random, they may be written at once.
 */
void drain_at_cse(CPUARMState *env, ProfileBuffer *buffer);

/*
 * With late effects, call before each read of the pointer. After MAX_POLLS
 * reads that lag, this writes all pending records, so that a polling loop ends.
 */
void drain_at_poll(CPUARMState *env, ProfileBuffer *buffer);

/*
 * Before an MSR that may change a translation regime: write each buffer's
 * covered records under the old regime.
 */
void drain_before_regime_write(CPUARMState *env);

/* After that MSR, to the register with @key: check it, and plan anew. */
void drain_after_regime_write(CPUARMState *env, uint32_t key);

/*
 * For ProfileUnit.before_change: write or drop the pending records if the
 * change disables the buffer, and write them if it is to the pointer or to
 * @status.
 */
void drain_before_change(CPUARMState *env, ProfileBuffer *buffer,
                         const uint64_t *status, const uint64_t *word,
                         uint64_t value);

/*
 * For ProfileUnit.make_visible: keep the records that no CSYNC has covered out
 * of the visible pointer.
 */
void drain_hide_pending(CPUARMState *env, const ProfileBuffer *buffer);

#endif
