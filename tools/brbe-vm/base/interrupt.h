/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What cuts a run short from outside: a signal, or the time-out. */
#ifndef BRBE_VM_INTERRUPT_H
#define BRBE_VM_INTERRUPT_H

#include <stdbool.h>

/* Installs @handler for SIGHUP, SIGINT and SIGTERM, but for any ignored. */
void interrupt_handle_with(void (*handler)(int));

/*
 * Ends the process by @signal_number, so that our parent sees the signal that
 * we caught. Returns a shell's status for the signal if the process survives.
 */
int interrupt_end_by(int signal_number);

/*
 * Starts to catch the interrupting signals and to ignore SIGPIPE. The run times
 * out after @timeout seconds, or never if that is 0.
 */
void interrupt_watch(double timeout);

/* Acts as if @signal_number had come. Any thread or handler may call this. */
void interrupt_as_if(int signal_number);

/*
 * The first signal that came or 0; whether the time is up; and whether either
 * has happened. Any thread may call these three.
 */
int interrupt_signal(void);
bool interrupt_timed_out(void);
bool interrupted(void);

/*
 * Call this as the run starts to end. From then on, an interruption no longer
 * cuts wait_for() short.
 */
void interrupt_acknowledge(void);

/*
 * Whether to give up long work. Before interrupt_acknowledge(), any
 * interruption cancels the work; afterwards, only a new signal does.
 */
bool work_is_cancelled(void);

/*
 * Runs the main loop until *@flag is set, the time is up or the run is
 * interrupted. Returns *@flag.
 */
bool wait_for(const bool *flag, double seconds);

/* Like wait_for(), but goes on waiting even if the run is interrupted. */
bool wait_regardless(const bool *flag, double seconds);

#endif
