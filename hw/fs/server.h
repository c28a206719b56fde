/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks the guest's requests, and hands each to its operation. */
#ifndef BRBE_FS_SERVER_H
#define BRBE_FS_SERVER_H

#include "request.h"

/* The most that virtio allows. A request takes one entry for each page. */
#define FS_QUEUE_SIZE VIRTQUEUE_MAX_SIZE

/*
 * Checks @request and runs its operation on the host's files. Returns as an
 * FsOperation does, and leaves the reply for the caller to send.
 */
int fs_serve_from_host(FsRequest *request);

/*
 * What the device calls to serve a request. hw/turns/replies.c replaces
 * fs_serve_from_host() here with a wrapper that records and replays.
 */
extern FsOperation *fs_serve;

/* Serves FUSE_FORGET, which gets no reply. The caller still owns @request. */
void fs_serve_forget(FsRequest *request);

/*
 * Ends any mounts: drops the share's nodes, handles and running syncs,
 * and allows migration again.
 */
void fs_unmount(FsShare *share);

/*
 * Returns the path of the open file @fd if that is an ELF file or a compressed
 * kernel module, and otherwise NULL. The caller frees the path.
 */
char *fs_path_of_code(int fd);

#endif
