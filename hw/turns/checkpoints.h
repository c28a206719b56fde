/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Checkpoints: copies of the whole machine, in memory. Take and restore them on
 * the vCPUs' thread, with QEMU's big lock, while no CPU is running.
 */
#ifndef BRBE_TURNS_CHECKPOINTS_H
#define BRBE_TURNS_CHECKPOINTS_H

/*
 * Saves the machine as it is now, and may merge older checkpoints. Returns
 * false, with @errp set, if some device cannot be saved.
 */
bool checkpoint_take(Error **errp);

/* Returns the tick of the oldest checkpoint, or INT64_MAX if there is none. */
int64_t checkpoint_first_tick(void);

/*
 * Restores the newest checkpoint at or before @tick, or failing that the
 * oldest, and drops the later checkpoints. There must be at least one.
 */
void checkpoint_restore(int64_t tick);

#endif
