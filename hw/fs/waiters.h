/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Requests that wait for a lock. */
#ifndef BRBE_FS_WAITERS_H
#define BRBE_FS_WAITERS_H

#include "request.h"

/* Takes over a request that has returned FS_WAITS_FOR_LOCK. */
void fs_waiter_add(FsRequest *request);

/* Answers each waiter of @share whose lock has become free. */
void fs_waiters_retry(FsShare *share);

/* Frees the waiters of @share unanswered, since it is being reset. */
void fs_waiters_abandon(FsShare *share);

#endif
