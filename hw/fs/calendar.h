/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The present of a guest whose shares have the property "date". There is one
 * calendar for all shares.
 */
#ifndef BRBE_FS_CALENDAR_H
#define BRBE_FS_CALENDAR_H

/* In 2242, so that 63 bits of nanoseconds last for years after it */
#define FS_MAX_DATE (1ULL << 33)

/* The guest's time is @date now, and goes on with QEMU_CLOCK_VIRTUAL. */
void fs_calendar_start(uint64_t date);
void fs_calendar_end(void);

struct timespec fs_calendar_now(void);

/* Notes the times that the two sides have just given to one change. */
void fs_calendar_match(struct timespec guest, struct timespec host);

/*
 * What to store on the host for a time that the guest sets. A time near the
 * guest's present becomes the matching time of the host's. Others stay.
 */
struct timespec fs_calendar_host_time(struct timespec time);

#endif
