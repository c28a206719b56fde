/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the machine's chance comes from. */
#ifndef BRBE_TURNS_SEED_H
#define BRBE_TURNS_SEED_H

#include "channel-message.h"

/* Starts from QEMU's own generator, which follows -seed. */
void turns_seed_init(void);

/* From now on, the calling thread draws the guest's random bytes from here. */
void turns_seed_this_thread(void);

/* Between turns: the run from here on no longer depends on how it got here. */
void turns_seed(const TurnsSeed *seed);

#endif
