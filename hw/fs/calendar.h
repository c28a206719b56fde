/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The calendar: the guest's wall-clock time when its shares have the property
 * "date", and how that time maps to the host's. All shares use one calendar.
 */
#ifndef BRBE_FS_CALENDAR_H
#define BRBE_FS_CALENDAR_H

/* A date in 2242, some years before 63 bits of nanoseconds run out */
#define FS_MAX_DATE (1ULL << 33)

/*
 * Sets the guest's time to @date, in seconds since 1970. The time then advances
 * with QEMU_CLOCK_VIRTUAL. The other functions work until fs_calendar_end().
 */
void fs_calendar_start(uint64_t date);
void fs_calendar_end(void);

/* Returns the guest's wall-clock time. */
struct timespec fs_calendar_now(void);

/* Records the times that the guest and the host just gave the same change. */
void fs_calendar_match(struct timespec guest, struct timespec host);

/*
 * Returns the time to store on the host when the guest sets a file's to @time.
 * A time within a year of the guest's run becomes the matching host time. Any
 * other value, UTIME_NOW and UTIME_OMIT included, is returned unchanged.
 */
struct timespec fs_calendar_host_time(struct timespec time);

#endif
