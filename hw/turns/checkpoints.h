/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copies of the whole machine, in memory. Only between two runs of a CPU. */
#ifndef BRBE_TURNS_CHECKPOINTS_H
#define BRBE_TURNS_CHECKPOINTS_H

/* Fails if some device cannot be saved. */
bool checkpoint_take(Error **errp);

/* The tick of the oldest checkpoint, or INT64_MAX */
int64_t checkpoint_first_tick(void);

/* Goes back to the last checkpoint up to @tick, and drops the later ones. */
void checkpoint_restore(int64_t tick);

#endif
