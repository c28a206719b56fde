/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Requests that wait for a lock. */
#ifndef BRBE_FS_WAITERS_H
#define BRBE_FS_WAITERS_H

#include "request.h"

/*
 * Takes over a request whose operation has returned FS_WAITS_FOR_LOCK, and
 * retries the request until it ends. Answers -ENOLCK if too many are waiting.
 */
void fs_waiter_add(FsRequest *request);

/* Answers each waiter of @share whose lock has become free. */
void fs_waiters_retry(FsShare *share);

/* Frees the waiters of @share unanswered, for a reset of the device. */
void fs_waiters_abandon(FsShare *share);

#endif
