/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A virtio device's replies, to and from the journal. */
#ifndef BRBE_TURNS_REPLIES_H
#define BRBE_TURNS_REPLIES_H

#include "hw/virtio/virtio.h"

/* A reply is a result, and @length bytes from @offset in @request's buffers. */
void turns_reply_record(const VirtQueueElement *request, size_t offset,
                        size_t length, int result);
int turns_reply_replay(const VirtQueueElement *request, size_t offset,
                       size_t *length);

#endif
