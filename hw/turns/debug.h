/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What gdb asks of the machine. Only the vCPUs' thread calls these. */
#ifndef BRBE_TURNS_DEBUG_H
#define BRBE_TURNS_DEBUG_H

void turns_debug_init(void);

/*
 * Before anything else at an instant: takes a checkpoint, or goes back to one.
 * Returns false if the loop has to start again.
 */
bool turns_debug_prepare(void);

/* Runs @cpu for at most @ticks, and stops the machine where gdb wants it. */
void turns_debug_run(CPUState *cpu, int64_t ticks);

#endif
