/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One FUSE request, from its arguments to its reply. */
#ifndef BRBE_FS_REQUEST_H
#define BRBE_FS_REQUEST_H

#include "share.h"

/*
 * An operation returns 0, a negative errno, or one of these. Arm's errnos, and
 * the few flags of open() that we use, have the same values on x86-64.
 */
enum {
    FS_WAITS_FOR_LOCK = 1,  /* serve the request again later */
    FS_ANSWERS_LATER,       /* the operation has taken the request over */
};

typedef int FsOperation(FsRequest *request);

struct FsRequest {
    VirtQueueElement element;
    FsShare *share;
    struct fuse_in_header header;

    /* These are set while an operation runs, and have been checked. */
    const void *arguments;
    const char *strings[2];
    const char *tail;       /* what follows the strings */
    size_t tail_length;
    FsNode *node;
    int fd;                 /* the node's, with O_PATH */
    FsHandle *handle;

    size_t reply_length;    /* without its header */
};

/* Returns NULL if @queue is empty, or if the guest has broken the device. */
FsRequest *fs_request_pop(FsShare *share, VirtQueue *queue);

/* The bytes that the guest can still take in the reply */
size_t fs_reply_room(const FsRequest *request);

/* Adds to the reply. Returns 0, or -EINVAL if there is no room. */
int fs_reply(FsRequest *request, const void *data, size_t length);

/* Sends the reply, or only @error if that is negative, and frees @request. */
void fs_request_finish(FsRequest *request, int error);

/* Frees @request unanswered, since its device is being reset. */
void fs_request_abandon(FsRequest *request);

/* A system call's result, as an operation returns it */
static inline int fs_result(ssize_t result)
{
    return result < 0 ? -errno : 0;
}

#endif
