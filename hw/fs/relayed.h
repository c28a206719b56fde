/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Requests that come through brbe-fs-relay, and not from a share's queue. */
#ifndef BRBE_FS_RELAYED_H
#define BRBE_FS_RELAYED_H

#include "relay-message.h"
#include "request.h"

/* Takes a message, which is @header and then @header's length of @reply. */
typedef void FsRelayedReplySender(const FsRelayHeader *header,
                                  const void *reply);

/* Call this first, and once. Returns false if it has been called before. */
bool fs_relayed_start(FsRelayedReplySender *send);

/*
 * Whether @header names a share, and a request that fits in our memory beside
 * the other requests and @unread bytes of replies.
 */
bool fs_relayed_is_valid(const FsRelayHeader *header, size_t unread);

/*
 * Makes a request from a valid @header and the @bytes after it. The caller ends
 * the request with fs_request_finish() or fs_request_abandon().
 */
FsRequest *fs_relayed_new(const FsRelayHeader *header, const void *bytes);

/* Save and load a request that waits. The load returns NULL on bad data. */
void fs_relayed_put(QEMUFile *file, const FsRequest *request);
FsRequest *fs_relayed_get(QEMUFile *file);

#endif
