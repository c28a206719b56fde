/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the guest's wall-clock time, and maps that time to the host's. */
#include "qemu/osdep.h"
#include "qemu/timer.h"
#include "calendar.h"

/* Wide enough for "touch -d yesterday" and the like */
#define NEAR_SECONDS (365 * 24 * 3600)
#define MAX_MOMENTS (1 << 18)

/* One instant on both clocks, in nanoseconds since 1970 */
typedef struct {
    int64_t guest;
    int64_t host;
} Moment;

static int64_t virtual_to_guest;
/*
 * Past instants, oldest first. The two clocks run at rates that vary, so no
 * formula would keep a copy's time in order with the times of the files that
 * were written around its original.
 */
static GArray *moments;

static int64_t nanoseconds_of(struct timespec time)
{
    return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

static struct timespec timespec_of(int64_t nanoseconds)
{
    return (struct timespec) {
        .tv_sec = nanoseconds / NANOSECONDS_PER_SECOND,
        .tv_nsec = nanoseconds % NANOSECONDS_PER_SECOND,
    };
}

static int64_t guest_now(void)
{
    return qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) + virtual_to_guest;
}

static Moment present(void)
{
    return (Moment) { .guest = guest_now(), .host = get_clock_realtime() };
}

static Moment *moment(unsigned index)
{
    return &g_array_index(moments, Moment, index);
}

void fs_calendar_start(uint64_t date)
{
    Moment start;

    virtual_to_guest = (int64_t)date * NANOSECONDS_PER_SECOND -
                       qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
    start = present();
    moments = g_array_new(false, false, sizeof(Moment));
    g_array_append_val(moments, start);
}

void fs_calendar_end(void)
{
    g_clear_pointer(&moments, g_array_unref);
}

struct timespec fs_calendar_now(void)
{
    return timespec_of(guest_now());
}

void fs_calendar_match(struct timespec guest, struct timespec host)
{
    Moment now = { nanoseconds_of(guest), nanoseconds_of(host) };

    if (moments->len == MAX_MOMENTS) {
        for (unsigned i = 0; i < MAX_MOMENTS / 2; i++) {
            *moment(i) = *moment(2 * i);
        }
        g_array_set_size(moments, MAX_MOMENTS / 2);
    }
    g_array_append_val(moments, now);
}

/* Returns the index of the first moment not before @guest, or moments->len. */
static unsigned first_moment_from(int64_t guest)
{
    unsigned low = 0, high = moments->len;

    while (low < high) {
        unsigned middle = (low + high) / 2;

        if (moment(middle)->guest < guest) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct timespec fs_calendar_host_time(struct timespec time)
{
    const Moment now = present();
    int64_t guest, host;
    unsigned index;
    Moment next;

    /* The first test catches UTIME_NOW and UTIME_OMIT. */
    if (time.tv_nsec >= NANOSECONDS_PER_SECOND ||
        time.tv_sec < timespec_of(moment(0)->guest).tv_sec - NEAR_SECONDS ||
        time.tv_sec > timespec_of(now.guest).tv_sec + NEAR_SECONDS) {
        return time;
    }
    guest = nanoseconds_of(time);
    index = first_moment_from(guest);
    next = index < moments->len ? *moment(index) : now;
    host = next.host + (guest - next.guest);
    return timespec_of(index ? MAX(host, moment(index - 1)->host) : host);
}
