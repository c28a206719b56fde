/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A virtio-fs driver over virtio-mmio, with one request in flight. */
#include "qemu/osdep.h"
#include "standard-headers/linux/virtio_config.h"
#include "standard-headers/linux/virtio_mmio.h"
#include "standard-headers/linux/virtio_ring.h"
#include "fuse-driver.h"

#define TRANSPORT (0x0a000000 + 31 * 0x200)
#define RAM 0x40400000
#define QUEUE_SIZE 1024

enum { FORGETS, REQUESTS, QUEUES };
/* Each queue has five areas of RAM. */
enum { DESCRIPTORS, AVAILABLE, USED, REQUEST, REPLY, AREAS };

static uint16_t sent[QUEUES];

static uint64_t area(int queue, int which)
{
    return RAM + (queue * AREAS + which) * 0x10000;
}

static void set(QTestState *vm, unsigned offset, uint32_t value)
{
    qtest_writel(vm, TRANSPORT + offset, value);
}

static void start_queue(QTestState *vm, int queue)
{
    sent[queue] = 0;
    qtest_writel(vm, area(queue, AVAILABLE), 0);
    qtest_writel(vm, area(queue, USED), 0);
    set(vm, VIRTIO_MMIO_QUEUE_SEL, queue);
    set(vm, VIRTIO_MMIO_QUEUE_NUM, QUEUE_SIZE);
    set(vm, VIRTIO_MMIO_QUEUE_DESC_LOW, area(queue, DESCRIPTORS));
    set(vm, VIRTIO_MMIO_QUEUE_AVAIL_LOW, area(queue, AVAILABLE));
    set(vm, VIRTIO_MMIO_QUEUE_USED_LOW, area(queue, USED));
    set(vm, VIRTIO_MMIO_QUEUE_READY, 1);
}

/* Every entry of the ring is 0, so each request starts at descriptor 0. */
static void send_request(QTestState *vm, int queue, uint32_t opcode,
                         uint64_t node, const void *data, size_t length,
                         size_t room)
{
    struct {
        struct fuse_in_header header;
        char data[FUSE_MAX_MESSAGE];
    } request = {
        /* As process 1, whose syncs do not wait for the host's disk */
        { .len = sizeof(request.header) + length, .opcode = opcode,
          .nodeid = node, .pid = 1 },
    };
    const struct vring_desc descriptors[] = {
        { area(queue, REQUEST), request.header.len,
          room ? VRING_DESC_F_NEXT : 0, 1 },
        { area(queue, REPLY), room, VRING_DESC_F_WRITE },
    };

    memcpy(request.data, data, length);
    qtest_bufwrite(vm, area(queue, REQUEST), &request, request.header.len);
    qtest_bufwrite(vm, area(queue, DESCRIPTORS), descriptors,
                   sizeof(descriptors));
    qtest_writew(vm, area(queue, AVAILABLE) + 2, ++sent[queue]);
    set(vm, VIRTIO_MMIO_QUEUE_NOTIFY, queue);
}

FuseReply fuse_call(QTestState *vm, uint32_t opcode, uint64_t node,
                    const void *data, size_t length, size_t room)
{
    struct fuse_out_header header;
    FuseReply reply = { .error = FUSE_UNANSWERED };

    send_request(vm, REQUESTS, opcode, node, data, length, room);
    if (qtest_readw(vm, area(REQUESTS, USED) + 2) != sent[REQUESTS]) {
        return reply;
    }
    if (room < sizeof(header)) {
        return (FuseReply) { .error = -EINVAL };
    }
    qtest_bufread(vm, area(REQUESTS, REPLY), &header, sizeof(header));
    g_assert_cmpuint(header.len, <=, room);
    reply.error = header.error;
    reply.length = header.len - sizeof(header);
    if (reply.length) {
        qtest_bufread(vm, area(REQUESTS, REPLY) + sizeof(header), reply.bytes,
                      reply.length);
    }
    return reply;
}

void fuse_forget(QTestState *vm, uint64_t node, uint64_t lookups)
{
    send_request(vm, FORGETS, FUSE_FORGET, node, &lookups, sizeof(lookups), 0);
}

void fuse_mount(QTestState *vm)
{
    const struct fuse_init_in init = {
        .major = FUSE_KERNEL_VERSION,
        .minor = FUSE_KERNEL_MINOR_VERSION,
    };

    set(vm, VIRTIO_MMIO_STATUS, 0);
    set(vm, VIRTIO_MMIO_DRIVER_FEATURES_SEL, 1);
    set(vm, VIRTIO_MMIO_DRIVER_FEATURES, 1 << (VIRTIO_F_VERSION_1 - 32));
    set(vm, VIRTIO_MMIO_STATUS, VIRTIO_CONFIG_S_FEATURES_OK);
    start_queue(vm, FORGETS);
    start_queue(vm, REQUESTS);
    set(vm, VIRTIO_MMIO_STATUS,
        VIRTIO_CONFIG_S_FEATURES_OK | VIRTIO_CONFIG_S_DRIVER_OK);
    g_assert_cmpint(fuse_call(vm, FUSE_INIT, 0, &init, sizeof(init),
                              FUSE_MAX_MESSAGE).error, ==, 0);
}
