/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running one CPU for a number of ticks, and stopping it for gdb. */
#ifndef BRBE_TURNS_RUN_H
#define BRBE_TURNS_RUN_H

/* Runs @cpu for at most @ticks. The big lock is dropped meanwhile. */
void turns_run(CPUState *cpu, int64_t ticks);

#endif
