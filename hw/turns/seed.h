/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The seed, from which all the machine's random choices follow. */
#ifndef BRBE_TURNS_SEED_H
#define BRBE_TURNS_SEED_H

#include "channel-message.h"

/* Takes the first seed from QEMU's generator, which obeys -seed. Call once. */
void turns_seed_init(void);

/* Makes qemu_guest_getrandom() on the calling thread use the seed's stream. */
void turns_seed_this_thread(void);

/*
 * Reseeds the guest's random bytes, the order of CPUs and the profiling units,
 * and resets the TLBs, so that none of those depends on the run so far. Call on
 * the vCPUs' thread, while no CPU is running.
 */
void turns_seed(const TurnsSeed *seed);

#endif
