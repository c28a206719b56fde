/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks the guest's requests, and hands each to its operation. */
#ifndef BRBE_FS_SERVER_H
#define BRBE_FS_SERVER_H

#include "request.h"

/* The most that virtio allows. A request takes one entry for each page. */
#define FS_QUEUE_SIZE VIRTQUEUE_MAX_SIZE

/* Returns as an FsOperation does, and leaves the reply to be sent. */
int fs_serve_from_host(FsRequest *request);

/* The same, unless hw/turns has put its journal in between */
extern FsOperation *fs_serve;

/* For the queue of requests that get no reply */
void fs_serve_forget(FsRequest *request);

/* Drops all that the guest had of the share. Does nothing if not mounted. */
void fs_unmount(FsShare *share);

#endif
