/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Derives the guest's time from its ticks.
 *
 * With N CPUs busy, a tick takes 1/N nanoseconds. Each CPU then runs at 1 GHz
 * over its turns, so timer interrupts take the same share of a CPU for any N.
 * There is still one clock, which no CPU can see run backwards.
 */
#include "qemu/osdep.h"
#include "exec/icount.h"
#include "migration/vmstate.h"
#include "qemu/main-loop.h"
#include "qemu/seqlock.h"
#include "qemu/timer.h"
#include "clock.h"
#include "turns.h"

/* The host sleeps in whole milliseconds, so shorter waits are added up. */
#define MIN_SLEEP_NS SCALE_MS
/* Sleep briefly: the user-mode network's time-outs use the guest's clock. */
#define MAX_SLEEP_NS (10 * SCALE_MS)

typedef struct {
    int64_t base_ns;
    int64_t base_ticks;
    int64_t turn_began_ns;
    uint32_t busy;
} TurnsClock;

static TurnsClock guest = { .busy = 1 };
static QemuSeqLock change;

int64_t turns_ticks(void)
{
    return icount_get_raw();
}

int64_t turns_now(void)
{
    unsigned version;
    int64_t now;

    do {
        version = seqlock_read_begin(&change);
        now = guest.base_ns + (turns_ticks() - guest.base_ticks) / guest.busy;
    } while (seqlock_read_retry(&change, version));
    return now;
}

int64_t turns_tuning_clock(void)
{
    return turns_enabled ? guest.turn_began_ns : get_clock_realtime();
}

void turns_clock_begin_turn(unsigned busy)
{
    guest.turn_began_ns = turns_now();
    if (busy != guest.busy) {
        seqlock_write_begin(&change);
        guest.base_ns = guest.turn_began_ns;
        guest.base_ticks = turns_ticks();
        guest.busy = busy;
        seqlock_write_end(&change);
    }
}

int64_t turns_ns_to_timer(void)
{
    return qemu_soonest_timeout(INT32_MAX,
        qemu_clock_deadline_ns_all(QEMU_CLOCK_VIRTUAL, QEMU_TIMER_ATTR_ALL));
}

int64_t turns_ticks_to_timer(void)
{
    int64_t into_this_ns = (turns_ticks() - guest.base_ticks) % guest.busy;

    return MAX(turns_ns_to_timer() * guest.busy - into_this_ns, 0);
}

void turns_clock_skip(int64_t ns)
{
    seqlock_write_begin(&change);
    guest.base_ns += ns;
    seqlock_write_end(&change);
}

void turns_clock_idle(QemuCond *wake)
{
    /* Idle time that the host has yet to wait out; negative if it overslept */
    static int64_t owed;
    int64_t gap = MIN(turns_ns_to_timer(), MAX_SLEEP_NS);

    if (gap && owed + gap >= MIN_SLEEP_NS) {
        int64_t began = get_clock();

        qemu_cond_timedwait_bql(wake, DIV_ROUND_UP(owed + gap, SCALE_MS));
        owed -= get_clock() - began;
        gap = CLAMP(-owed, 1, gap);
    }
    owed = MAX(owed + gap, -MAX_SLEEP_NS);
    turns_clock_skip(gap);
}

static bool has_busy_cpus(void *opaque, int version)
{
    return guest.busy > 0;
}

static const VMStateDescription vmstate_clock = {
    .name = "brbe-turns/clock",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_INT64(base_ns, TurnsClock),
        VMSTATE_INT64(base_ticks, TurnsClock),
        VMSTATE_INT64(turn_began_ns, TurnsClock),
        VMSTATE_UINT32(busy, TurnsClock),
        VMSTATE_VALIDATE("a tick takes time", has_busy_cpus),
        VMSTATE_END_OF_LIST()
    },
};

void turns_clock_init(void)
{
    vmstate_register(NULL, 0, &vmstate_clock, &guest);
}
