/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Requests that wait, as for a lock. */
#ifndef BRBE_FS_WAITERS_H
#define BRBE_FS_WAITERS_H

#include "request.h"

/*
 * Takes @request over, serves it and sends the reply. A request for a lock that
 * is held is retried until it ends, or gets -ENOLCK if too many are waiting.
 */
void fs_answer_or_wait(FsRequest *request);

/* Frees the waiters of @share unanswered, for a reset of the device. */
void fs_waiters_abandon(FsShare *share);

#endif
