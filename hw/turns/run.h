/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running one CPU for a number of ticks. */
#ifndef BRBE_TURNS_RUN_H
#define BRBE_TURNS_RUN_H

/*
 * Runs @cpu for at most @ticks, and drops the caller's big lock meanwhile. Even
 * with 0 ticks, the CPU takes a pending interrupt. Returns whether the CPU
 * stopped because its next instruction hits a breakpoint or watchpoint of gdb.
 */
bool turns_run(CPUState *cpu, int64_t ticks);

/*
 * As turns_run(), but ignores gdb's breakpoints, and if @watchpoints is true
 * its watchpoints too.
 */
bool turns_run_past(CPUState *cpu, int64_t ticks, bool watchpoints);

#endif
