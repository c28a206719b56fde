/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the rounds of perf's main loop in its writes, and spaces them out. */
#include "qemu/osdep.h"
#include "qemu/iov.h"
#include "qemu/timer.h"
#include "qemu/units.h"
#include "perf-pace.h"

/*
 * The pause doubles while perf takes little from each ring buffer, and does not
 * rest. Other samples make a write large before they could fill the buffer.
 */
#define SMALL_WRITE (3 * KiB)
#define NO_REST_MILLISECONDS 2
#define FREE_ROUNDS 4
#define MAX_DOUBLINGS 4

/* perf ends each round with a write of PERF_RECORD_FINISHED_ROUND alone. */
static bool ends_round(const struct iovec *data, unsigned count, size_t size)
{
    static const uint8_t record[] = { 68, 0, 0, 0, 0, 0, 8, 0 };
    uint8_t bytes[sizeof(record)];

    return size == sizeof(record) && iov_to_buf(data, count, 0, bytes, size) &&
           memcmp(bytes, record, size) == 0;
}

bool fs_perf_pace_holds(FsPerfPace *pace, const struct iovec *data,
                        unsigned count)
{
    size_t size = iov_size(data, count);
    int64_t now;

    if (!ends_round(data, count, size)) {
        pace->longest_write = MAX(pace->longest_write, size);
        return false;
    }
    now = qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL);
    if (!pace->held_until) {
        bool is_own = pace->longest_write < SMALL_WRITE &&
                      now - pace->began <= NO_REST_MILLISECONDS;

        pace->small_rounds =
            is_own ? MIN(pace->small_rounds + 1, FREE_ROUNDS + MAX_DOUBLINGS)
                   : 0;
        if (pace->small_rounds >= FREE_ROUNDS) {
            pace->held_until = now + (1 << (pace->small_rounds - FREE_ROUNDS));
        }
    }
    if (now >= pace->held_until) {
        *pace = (FsPerfPace) { pace->small_rounds, .began = now };
    }
    return pace->held_until;
}
