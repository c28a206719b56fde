/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's time, as a function of its ticks. All needs QEMU's big lock. */
#ifndef BRBE_TURNS_CLOCK_H
#define BRBE_TURNS_CLOCK_H

void turns_clock_init(void);

/* Of all CPUs together, since the machine was made */
int64_t turns_ticks(void);

/* QEMU_CLOCK_VIRTUAL. Any thread may ask. */
int64_t turns_now(void);

/* A turn begins, with @busy CPUs to share each nanosecond. */
void turns_clock_begin_turn(unsigned busy);

/* Until the next timer expires, but never more than some seconds */
int64_t turns_ns_to_timer(void);
int64_t turns_ticks_to_timer(void);

/* Lets time pass without a tick. */
void turns_clock_skip(int64_t ns);

/*
 * For a guest with nothing to do: sleeps on @wake until the next timer, if
 * nothing wakes the thread first, and lets that much of the guest's time pass.
 */
void turns_clock_idle(QemuCond *wake);

#endif
