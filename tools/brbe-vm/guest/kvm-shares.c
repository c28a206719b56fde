/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Stands behind the KVM guest's virtio-fs devices, and passes each request on
 * to the machine's brbe-fs-relay unread.
 */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "guest.h"
#include "hw/fs/relay-message.h"
#include "vhost-user.h"

typedef struct {
    VhostDevice device;
    FsRelayHeader header;   /* with the share's tag */
} KvmShare;

/* FsRelayHeader's token */
typedef union {
    struct {
        uint8_t share, queue;
        uint16_t head;
    };
    uint32_t number;
} Token;

static KvmShare shares[MAX_SHARES + 1];
static unsigned share_count;
static int port;
static VhostBuffers buffers;

/* The room for replies that are still to come, which QEMU limits */
static size_t awaited;

int kvm_shares_add(const char *tag)
{
    KvmShare *share = &shares[share_count++];
    SocketPair pair = socket_pair(SOCK_STREAM);

    vhost_init(&share->device, pair.ours);
    snprintf(share->header.tag, sizeof(share->header.tag), "%s", tag);
    return pair.theirs;
}

static void need_port(bool works)
{
    if (!works) {
        die("cannot pass the KVM guest's files on");
    }
}

/* Each write to the port is costly, so gather up to the most that it takes. */
static void send_gathered(const FsRelayHeader *header)
{
    static char piece[32 << 10];
    size_t filled = sizeof(*header);

    memcpy(piece, header, filled);
    for (unsigned i = 0; i < buffers.count; i++) {
        struct iovec part = buffers.parts[i];

        for (size_t done = 0, step; done < part.iov_len; done += step) {
            step = MIN(part.iov_len - done, sizeof(piece) - filled);
            memcpy(piece + filled, (char *)part.iov_base + done, step);
            filled = (filled + step) % sizeof(piece);
            need_port(filled || write_all(port, piece, sizeof(piece)));
        }
    }
    need_port(write_all(port, piece, filled));
}

static void send_request(Token token)
{
    KvmShare *share = &shares[token.share];
    VhostQueue *queue = &share->device.queues[token.queue];

    share->header.token = token.number;
    vhost_buffers(&share->device, queue, token.head, true, &buffers);
    share->header.room = buffers.size;
    vhost_buffers(&share->device, queue, token.head, false, &buffers);
    share->header.length = buffers.size;
    send_gathered(&share->header);
    awaited += share->header.room;
    if (!share->header.room) {
        vhost_push(queue, token.head, 0);
    }
}

static void receive_reply(void)
{
    FsRelayHeader header;
    VhostDevice *device;
    VhostQueue *queue;
    Token token;
    size_t left;

    need_port(read_all(port, &header, sizeof(header)));
    awaited -= header.room;
    token.number = header.token;
    device = &shares[token.share].device;
    queue = &device->queues[token.queue];
    vhost_buffers(device, queue, token.head, true, &buffers);
    left = header.length;
    for (unsigned i = 0; i < buffers.count && left; i++) {
        size_t step = MIN(left, buffers.parts[i].iov_len);

        need_port(read_all(port, buffers.parts[i].iov_base, step));
        left -= step;
    }
    vhost_push(queue, token.head, header.length);
}

static void send_requests(void)
{
    for (unsigned i = 0; i < share_count * VHOST_QUEUES; i++) {
        Token token = { .share = i / VHOST_QUEUES, .queue = i % VHOST_QUEUES };
        VhostQueue *queue = &shares[token.share].device.queues[token.queue];

        for (int head; awaited < FS_RELAY_MAX_LENGTH &&
             (head = vhost_pop(queue)) >= 0;) {
            token.head = head;
            send_request(token);
        }
    }
}

static void serve_once(void)
{
    struct {
        struct pollfd port;
        struct pollfd shares[ARRAY_SIZE(shares)][1 + VHOST_QUEUES];
    } fds = { .port = { port, POLLIN, 0 } };

    for (unsigned i = 0; i < share_count; i++) {
        const VhostDevice *device = &shares[i].device;

        for (int n = 0; n <= VHOST_QUEUES; n++) {
            fds.shares[i][n].fd = n ? device->queues[n - 1].kick
                                    : device->socket;
            fds.shares[i][n].events = POLLIN;
        }
    }
    poll((struct pollfd *)&fds, 1 + share_count * (1 + VHOST_QUEUES), -1);
    for (unsigned i = 0; i < share_count; i++) {
        /* The socket comes last, since a message may close an eventfd. */
        for (int n = VHOST_QUEUES; n >= 0; n--) {
            if (fds.shares[i][n].revents && n) {
                eventfd_read(fds.shares[i][n].fd, &(eventfd_t) { 0 });
            } else if (fds.shares[i][n].revents) {
                vhost_obey(&shares[i].device);
            }
        }
    }
    if (fds.port.revents) {
        receive_reply();
    }
    send_requests();
}

static void *serve(void *unused)
{
    run_before_others(0);
    for (;;) {
        serve_once();
    }
    return NULL;
}

void kvm_shares_start(void)
{
    port = port_open(FS_RELAY_PORT_NAME);
    thread_start(serve, NULL);
}
