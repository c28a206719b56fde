/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One FUSE request, from its arguments to its reply. */
#ifndef BRBE_FS_REQUEST_H
#define BRBE_FS_REQUEST_H

#include "share.h"

/*
 * An operation adds its reply to the request, and leaves the sending to its
 * caller. It returns 0, a negative errno, or one of the values below. Errnos,
 * and the few flags of open() that we use, are the same on Arm and x86-64.
 */
enum {
    FS_WAITS = 1,           /* serve the request again later */
    FS_ANSWERS_LATER,       /* the operation has taken the request over */
};

typedef int FsOperation(FsRequest *request);

/* The way by which a request came. Both functions free the request. */
typedef struct {
    bool is_relayed;        /* from a KVM guest; see relay-message.h */
    void (*answer)(FsRequest *request, size_t length);
    void (*drop)(FsRequest *request);
} FsRoute;

/* The route through a share's own request queue */
extern const FsRoute fs_direct_route;

struct FsRequest {
    VirtQueueElement element;
    FsShare *share;
    const FsRoute *route;
    struct fuse_in_header header;

    /* Checked by server.c, and valid only while an operation runs */
    const void *arguments;
    const char *strings[2];
    const char *tail;       /* what follows the strings */
    size_t tail_length;
    FsNode *node;
    int fd;                 /* the handle's, if any, or the node's O_PATH */
    FsHandle *handle;

    size_t reply_length;    /* without its header */
};

/*
 * Returns the next request of @queue, or NULL if the queue is empty or the
 * guest has broken the device. The caller owns the request, and for the request
 * queue ends it with fs_request_finish() or fs_request_abandon().
 */
FsRequest *fs_request_pop(FsShare *share, VirtQueue *queue);

/* Returns the mount that @request belongs to. */
static inline FsMount *fs_mount_of(const FsRequest *request)
{
    return &request->share->mounts[request->route->is_relayed];
}

/* Returns how many more bytes the guest's buffers have room for. */
size_t fs_reply_room(const FsRequest *request);

/* Adds to the reply. Returns 0, or -EINVAL if there is no room. */
int fs_reply(FsRequest *request, const void *data, size_t length);

/* Sends the reply, or only @error if that is negative, and frees @request. */
void fs_request_finish(FsRequest *request, int error);

/* Frees @request unanswered, as when its device is being reset. */
void fs_request_abandon(FsRequest *request);

/* Converts a system call's result to 0 or a negative errno. */
static inline int fs_result(ssize_t result)
{
    return result < 0 ? -errno : 0;
}

#endif
