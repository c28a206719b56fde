/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running one CPU for a number of ticks. */
#ifndef BRBE_TURNS_RUN_H
#define BRBE_TURNS_RUN_H

/*
 * Runs @cpu for at most @ticks, without the big lock. Even with none, it takes
 * any interrupt that waits. Returns whether it has stopped because its next
 * instruction meets one of gdb's breakpoints or watchpoints.
 */
bool turns_run(CPUState *cpu, int64_t ticks);

/* As turns_run(), but blind to gdb's breakpoints, or to its watchpoints too */
bool turns_run_past(CPUState *cpu, int64_t ticks, bool watchpoints);

#endif
