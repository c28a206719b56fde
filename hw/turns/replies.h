/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A virtio device's replies, to and from the journal. */
#ifndef BRBE_TURNS_REPLIES_H
#define BRBE_TURNS_REPLIES_H

#include "hw/virtio/virtio.h"

/*
 * Records the reply to @request: @result, and the @length bytes from @offset in
 * the request's input buffers. Does nothing unless recording.
 */
void turns_reply_record(const VirtQueueElement *request, size_t offset,
                        size_t length, int result);

/*
 * Copies the recorded reply to @offset in @request's input buffers, sets
 * @length and returns the recorded result. If the journal expects another
 * request, or none now, reports a divergence and returns -EIO.
 */
int turns_reply_replay(const VirtQueueElement *request, size_t offset,
                       size_t *length);

#endif
