/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Keeps "perf record" from chasing its own tail. Linux sleeps in each write to
 * a share. If perf records task switches, then each write gives it more to
 * write, and it fills the CPU and its file with itself. Holding such writes up
 * makes perf rest, as it would on a local disk.
 */
#ifndef BRBE_FS_PERF_PACE_H
#define BRBE_FS_PERF_PACE_H

/* For one open file. It starts as zeros. */
typedef struct {
    unsigned small_rounds;      /* in a row */
    /* The present round. Times are the guest's, in milliseconds. */
    size_t longest_write;
    int64_t began;
    int64_t held_until;         /* 0 if it is not being held */
} FsPerfPace;

/* Whether the write of @data must wait. If so, ask again later. */
bool fs_perf_pace_holds(FsPerfPace *pace, const struct iovec *data,
                        unsigned count);

#endif
