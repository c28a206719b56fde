/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records and replays the replies of the shares and of brbe-disk. */
#include "qemu/osdep.h"
#include "hw/virtio/brbe/server.h"
#include "qemu/crc32c.h"
#include "qemu/iov.h"
#include "journal.h"
#include "origins.h"
#include "replies.h"

/* Enough for a request's header and the start of its arguments */
#define CHECKED_BYTES 128

static uint32_t check_of(const VirtQueueElement *request)
{
    uint8_t start[CHECKED_BYTES];

    return crc32c(0, start, iov_to_buf(request->out_sg, request->out_num, 0,
                                       start, sizeof(start)));
}

void turns_reply_record(const VirtQueueElement *request, size_t offset,
                        size_t length, int result)
{
    if (journal_is_recording()) {
        journal_add((Entry) {
            .kind = ENTRY_REPLY,
            .check = check_of(request),
            .result = result,
            .length = length,
        }, request->in_sg, request->in_num, offset);
    }
}

int turns_reply_replay(const VirtQueueElement *request, size_t offset,
                       size_t *length)
{
    const Entry *entry = journal_next();

    *length = 0;
    if (entry->kind != ENTRY_REPLY || !journal_next_is_due() ||
        entry->check != check_of(request)) {
        journal_diverge("the guest has made another request of its files");
        return -EIO;
    }
    if (entry->length) {
        *length = iov_from_buf(request->in_sg, request->in_num, offset,
                               entry->data, entry->length);
    }
    journal_advance();
    return entry->result;
}

/* Notes the origin of the pages that a READ of the file @path has filled. */
static void add_origins(const FsRequest *request, const char *path)
{
    const VirtQueueElement *element = &request->element;
    struct fuse_read_in in = { 0 };

    /* A relayed request's buffers are not the guest's pages. */
    if (origins_are_kept() && !request->route->is_relayed) {
        iov_to_buf(element->out_sg, element->out_num, sizeof(request->header),
                   &in, sizeof(in));
        origins_add(path, in.offset, request->reply_length, element->in_sg,
                    element->in_num, sizeof(struct fuse_out_header));
    }
}

/* A recording has the origins too, since its replay may count code. */
static void record_origins(const FsRequest *request)
{
    g_autofree char *path = origins_are_kept() || journal_is_recording() ?
                            fs_path_of_code(request->fd) : NULL;

    if (path) {
        struct iovec data = { path, strlen(path) };

        journal_add((Entry) { .kind = ENTRY_ORIGIN, .length = data.iov_len },
                    &data, 1, 0);
        add_origins(request, path);
    }
}

static void replay_origins(const FsRequest *request)
{
    const Entry *entry = journal_next();

    if (entry->kind == ENTRY_ORIGIN && !journal_has_diverged()) {
        g_autofree char *path = g_strndup((char *)entry->data, entry->length);

        add_origins(request, path);
        journal_advance();
    }
}

static int serve_share(FsRequest *request)
{
    const size_t offset = sizeof(struct fuse_out_header);
    int result;

    if (journal_is_replaying()) {
        result = turns_reply_replay(&request->element, offset,
                                    &request->reply_length);
        replay_origins(request);
        return MIN(result, FS_WAITS);
    }
    result = fs_serve_from_host(request);
    turns_reply_record(&request->element, offset, request->reply_length,
                       result);
    if (request->header.opcode == FUSE_READ && !result) {
        record_origins(request);
    }
    return result;
}

static void put_journal_before_shares(void)
{
    fs_serve = serve_share;
}

type_init(put_journal_before_shares);
