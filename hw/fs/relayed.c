/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives a relayed request buffers of ours, in place of the guest's memory. */
#include "qemu/osdep.h"
#include "migration/qemu-file.h"
#include "nodes.h"
#include "relayed.h"

/* The most bytes in requests and unread replies. The sender stays below. */
#define MAX_HELD (4 * FS_RELAY_MAX_LENGTH)

typedef struct {
    FsRequest request;
    struct iovec arguments, reply;
    FsRelayHeader header;
    uint8_t bytes[];
} Relayed;

static FsRelayedReplySender *send_reply;
static size_t held;

bool fs_relayed_start(FsRelayedReplySender *send)
{
    bool is_first = !send_reply;

    send_reply = send;
    return is_first;
}

bool fs_relayed_is_valid(const FsRelayHeader *header, size_t unread)
{
    return header->length >= sizeof(struct fuse_in_header) &&
           header->length <= FS_RELAY_MAX_LENGTH &&
           header->room <= FS_RELAY_MAX_LENGTH &&
           held + unread + header->length + header->room <= MAX_HELD &&
           memchr(header->tag, '\0', sizeof(header->tag)) &&
           fs_share_find(header->tag);
}

static void drop(FsRequest *request)
{
    Relayed *relayed = container_of(request, Relayed, request);

    held -= relayed->header.length + relayed->header.room;
    g_free(relayed);
}

static void answer(FsRequest *request, size_t length)
{
    Relayed *relayed = container_of(request, Relayed, request);
    FsRelayHeader header = relayed->header;

    header.length = length;
    send_reply(&header, relayed->reply.iov_base);
    drop(request);
}

FsRequest *fs_relayed_new(const FsRelayHeader *header, const void *bytes)
{
    static const FsRoute route = { true, answer, drop };
    size_t size = header->length + header->room;
    Relayed *new = g_malloc0(sizeof(*new) + size);

    held += size;
    new->header = *header;
    memcpy(new->bytes, bytes, header->length);
    new->arguments = (struct iovec) { new->bytes, header->length };
    new->reply = (struct iovec) { new->bytes + header->length, header->room };
    new->request = (FsRequest) {
        .element = {
            .out_sg = &new->arguments, .out_num = 1,
            .in_sg = &new->reply, .in_num = 1,
        },
        .share = fs_share_find(header->tag),
        .route = &route,
    };
    memcpy(&new->request.header, bytes, sizeof(new->request.header));
    return &new->request;
}

void fs_relayed_put(QEMUFile *file, const FsRequest *request)
{
    const Relayed *relayed = container_of(request, Relayed, request);

    qemu_put_buffer(file, (uint8_t *)&relayed->header, sizeof(relayed->header));
    qemu_put_buffer(file, relayed->bytes, relayed->header.length);
}

FsRequest *fs_relayed_get(QEMUFile *file)
{
    FsRelayHeader header = { 0 };
    g_autofree uint8_t *bytes = NULL;

    qemu_get_buffer(file, (uint8_t *)&header, sizeof(header));
    if (!send_reply || !fs_relayed_is_valid(&header, 0)) {
        return NULL;
    }
    bytes = g_malloc0(header.length);
    qemu_get_buffer(file, bytes, header.length);
    return fs_relayed_new(&header, bytes);
}
