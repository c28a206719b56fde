/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The guest's time, as a function of its ticks. Callers hold QEMU's big lock,
 * except where noted.
 */
#ifndef BRBE_TURNS_CLOCK_H
#define BRBE_TURNS_CLOCK_H

/* Registers the clock's state for migration. Call once. */
void turns_clock_init(void);

/* Returns the ticks of all CPUs together, since the machine was created. */
int64_t turns_ticks(void);

/* Returns QEMU_CLOCK_VIRTUAL in ns. Any thread may call, without the lock. */
int64_t turns_now(void);

/* Starts a turn, in which @busy ticks make a nanosecond. @busy is not 0. */
void turns_clock_begin_turn(unsigned busy);

/*
 * Return the time, or the ticks, until the next timer of the guest's clock
 * expires: 0 if a timer is due, and at most INT32_MAX nanoseconds' worth.
 */
int64_t turns_ns_to_timer(void);
int64_t turns_ticks_to_timer(void);

/* Advances the guest's time by @ns, without a tick. */
void turns_clock_skip(int64_t ns);

/*
 * Call when all CPUs are idle. Sleeps on @wake, without the big lock, until the
 * next timer, a wake-up or 10 ms, and advances the guest's time to match. A
 * wait of under a millisecond is skipped, and slept later.
 */
void turns_clock_idle(QemuCond *wake);

#endif
