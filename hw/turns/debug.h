/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Running under gdb, forwards and backwards. After turns_debug_init(), only the
 * vCPUs' thread calls these functions, with QEMU's big lock.
 */
#ifndef BRBE_TURNS_DEBUG_H
#define BRBE_TURNS_DEBUG_H

/* Tells the gdb stub what it may do. Call once, after any journal_replay(). */
void turns_debug_init(void);

/*
 * Call at each instant before inputs, timers and CPUs. Takes or restores a
 * checkpoint, or stops for gdb if the replay has diverged. Returns false if the
 * thread's loop has to start again.
 */
bool turns_debug_prepare(void);

/* Runs @cpu for at most @ticks, and stops the machine where gdb wants it. */
void turns_debug_run(CPUState *cpu, int64_t ticks);

#endif
