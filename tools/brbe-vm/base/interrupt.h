/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What cuts a run short from outside: a signal, or the time-out. */
#ifndef BRBE_VM_INTERRUPT_H
#define BRBE_VM_INTERRUPT_H

#include <stdbool.h>

/* For the signals that interrupt a run, unless they are being ignored */
void interrupt_handle_with(void (*handler)(int));

/* Our parent sees the signal, as it would have if we had not caught it. */
int interrupt_end_by(int signal_number);

/* @timeout is in seconds from now, or 0. */
void interrupt_watch(double timeout);

/* Any thread may call these four. */
void interrupt_as_if(int signal_number);
int interrupt_signal(void);
bool interrupt_timed_out(void);
bool interrupted(void);

/* The run is ending, so an interruption no longer cuts waits short. */
void interrupt_acknowledge(void);

/*
 * Whether to give long work up: we are interrupted and have not acknowledged
 * that, or a signal has come since we did.
 */
bool work_is_cancelled(void);

/*
 * Runs the main loop until *@flag is set, the time is up or the run is
 * interrupted. Returns *@flag.
 */
bool wait_for(const bool *flag, double seconds);

/* The same, even if the run is interrupted. */
bool wait_regardless(const bool *flag, double seconds);

#endif
