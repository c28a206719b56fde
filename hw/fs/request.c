/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes FUSE requests from a virtqueue, and returns their replies. */
#include "qemu/osdep.h"
#include "qemu/iov.h"
#include "request.h"

static void answer(FsRequest *request, size_t length)
{
    FsShare *share = request->share;

    /* The push also drops any code that QEMU translated from those bytes. */
    virtqueue_push(share->request_queue, &request->element, length);
    virtio_notify(VIRTIO_DEVICE(share), share->request_queue);
    g_free(request);
}

static void drop(FsRequest *request)
{
    virtqueue_detach_element(request->share->request_queue, &request->element,
                             0);
    g_free(request);
}

const FsRoute fs_direct_route = { false, answer, drop };

FsRequest *fs_request_pop(FsShare *share, VirtQueue *queue)
{
    FsRequest *request = virtqueue_pop(queue, sizeof(FsRequest));

    if (!request) {
        return NULL;
    }
    *request = (FsRequest) { request->element, share, &fs_direct_route };
    if (iov_to_buf(request->element.out_sg, request->element.out_num, 0,
                   &request->header, sizeof(request->header)) <
        sizeof(request->header)) {
        virtio_error(VIRTIO_DEVICE(share), "brbe-fs: a request has no header");
        virtqueue_detach_element(queue, &request->element, 0);
        g_free(request);
        return NULL;
    }
    return request;
}

size_t fs_reply_room(const FsRequest *request)
{
    size_t size = iov_size(request->element.in_sg, request->element.in_num);
    size_t used = sizeof(struct fuse_out_header) + request->reply_length;

    return size > used ? size - used : 0;
}

int fs_reply(FsRequest *request, const void *data, size_t length)
{
    if (length > fs_reply_room(request)) {
        return -EINVAL;
    }
    if (length) {
        iov_from_buf(request->element.in_sg, request->element.in_num,
                     sizeof(struct fuse_out_header) + request->reply_length,
                     data, length);
        request->reply_length += length;
    }
    return 0;
}

void fs_request_finish(FsRequest *request, int error)
{
    VirtQueueElement *element = &request->element;
    struct fuse_out_header header = {
        .len = sizeof(header) + (error ? 0 : request->reply_length),
        .error = error,
        .unique = request->header.unique,
    };
    bool fits = iov_from_buf(element->in_sg, element->in_num, 0, &header,
                             sizeof(header)) == sizeof(header);

    request->route->answer(request, fits ? header.len : 0);
}

void fs_request_abandon(FsRequest *request)
{
    request->route->drop(request);
}
