/* SPDX-License-Identifier: GPL-2.0-or-later */
/* vhost-user's messages, and the split virtqueues that they set up. */
#include "vhost-user.h"

#include <errno.h>
#include <linux/vhost_types.h>
#include <linux/virtio_config.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/io.h"
#include "guest.h"

enum {
    GET_FEATURES = 1,
    SET_MEM_TABLE = 5,
    SET_VRING_NUM = 8,
    SET_VRING_ADDR,
    SET_VRING_BASE,
    GET_VRING_BASE,
    SET_VRING_KICK,
    SET_VRING_CALL,
    GET_PROTOCOL_FEATURES = 15,
};

#define VERSION_1_REPLY 0x5
/* We have no protocol feature, but QEMU refuses a device that cannot say so. */
#define HAS_PROTOCOL_FEATURES (1 << 30)
#define FEATURES (1ULL << VIRTIO_F_VERSION_1 | HAS_PROTOCOL_FEATURES | \
                  1 << VIRTIO_RING_F_INDIRECT_DESC)

typedef struct {
    uint32_t request, flags, size;
} Header;

typedef union {
    uint64_t number;
    struct vhost_vring_state state;
    struct vhost_vring_addr addresses;
    struct {
        uint32_t count;
        VhostRegion regions[VHOST_MAX_REGIONS];
    } memory;
} Payload;

static void check(bool condition)
{
    if (!condition) {
        errno = 0;
        die("the KVM guest or its monitor has broken a virtio-fs device");
    }
}

void vhost_init(VhostDevice *device, int socket)
{
    *device = (VhostDevice) { .socket = socket };
    for (int i = 0; i < VHOST_QUEUES; i++) {
        device->queues[i].kick = device->queues[i].call = -1;
    }
}

static void *find(const VhostDevice *device, uint64_t address, uint64_t size,
                  bool of_guest)
{
    for (unsigned i = 0;; i++) {
        const VhostRegion *region = &device->regions[i];
        uint64_t offset;

        check(i < device->region_count);
        offset = address - (of_guest ? region->in_guest : region->in_monitor);
        if (offset < region->size && size <= region->size - offset) {
            return device->mappings[i] + region->file_offset + offset;
        }
    }
}

/* An earlier table's mappings stay, since the rings may lie in them. */
static void map_memory(VhostDevice *device, const Payload *payload,
                       const int *fds)
{
    device->region_count = payload->memory.count;
    check(device->region_count <= VHOST_MAX_REGIONS);
    memcpy(device->regions, payload->memory.regions, sizeof(device->regions));
    for (unsigned i = 0; i < device->region_count; i++) {
        const VhostRegion *region = &device->regions[i];

        device->mappings[i] = mmap(NULL, region->file_offset + region->size,
                                   PROT_READ | PROT_WRITE, MAP_SHARED, fds[i],
                                   0);
        if (device->mappings[i] == MAP_FAILED) {
            die("cannot map the KVM guest's memory");
        }
    }
}

static void replace(int *fd, int *with)
{
    close(*fd);
    *fd = *with;
    *with = -1;
}

static void reply(const VhostDevice *device, uint32_t request, Payload payload)
{
    Header header = { request, VERSION_1_REPLY, sizeof(payload.number) };

    write_all(device->socket, &header, sizeof(header));
    write_all(device->socket, &payload, header.size);
}

static void set_queue_up(VhostDevice *device, uint32_t request, Payload payload,
                         int *fd)
{
    /* Each of these payloads starts with the queue's number. */
    VhostQueue *queue = &device->queues[payload.state.index % VHOST_QUEUES];
    const struct vhost_vring_addr *at = &payload.addresses;
    struct vring *ring = &queue->ring;

    switch (request) {
    case SET_VRING_NUM:
        ring->num = payload.state.num;
        break;
    case SET_VRING_ADDR:
        ring->desc = find(device, at->desc_user_addr, 0, false);
        ring->avail = find(device, at->avail_user_addr, 0, false);
        ring->used = find(device, at->used_user_addr, 0, false);
        break;
    case SET_VRING_BASE:
        queue->next = payload.state.num;
        break;
    case GET_VRING_BASE:
        replace(&queue->kick, fd);
        payload.state.num = queue->next;
        reply(device, request, payload);
        break;
    default:
        replace(request == SET_VRING_KICK ? &queue->kick : &queue->call, fd);
    }
}

void vhost_obey(VhostDevice *device)
{
    int fds[VHOST_MAX_REGIONS];
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(fds))];
    } control;
    Payload payload = { 0 };
    Header header;
    struct msghdr message = {
        .msg_iov = &(struct iovec) { &header, sizeof(header) }, .msg_iovlen = 1,
        .msg_control = &control, .msg_controllen = sizeof(control),
    };

    if (recvmsg(device->socket, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) !=
        sizeof(header)) {
        replace(&device->socket, &(int) { -1 });
        return;
    }
    memset(fds, -1, sizeof(fds));
    if (message.msg_controllen) {
        memcpy(fds, CMSG_DATA(&control.header),
               control.header.cmsg_len - CMSG_LEN(0));
    }
    check(header.size <= sizeof(payload) &&
          read_all(device->socket, &payload, header.size));
    if (header.request == GET_FEATURES) {
        reply(device, header.request, (Payload) { .number = FEATURES });
    } else if (header.request == GET_PROTOCOL_FEATURES) {
        reply(device, header.request, (Payload) { .number = 0 });
    } else if (header.request == SET_MEM_TABLE) {
        map_memory(device, &payload, fds);
    } else if (header.request >= SET_VRING_NUM &&
               header.request <= SET_VRING_CALL) {
        set_queue_up(device, header.request, payload, fds);
    }
    for (size_t i = 0; i < ARRAY_SIZE(fds); i++) {
        close(fds[i]);
    }
}

int vhost_pop(VhostQueue *queue)
{
    const struct vring *ring = &queue->ring;

    if (queue->kick < 0 ||
        __atomic_load_n(&ring->avail->idx, __ATOMIC_ACQUIRE) == queue->next) {
        return -1;
    }
    return ring->avail->ring[queue->next++ % ring->num];
}

void vhost_buffers(const VhostDevice *device, const VhostQueue *queue,
                   unsigned head, bool writable, VhostBuffers *buffers)
{
    const struct vring_desc *table = queue->ring.desc;
    unsigned size = queue->ring.num;
    struct vring_desc each = { .flags = VRING_DESC_F_NEXT, .next = head };

    check(head < size);
    if (table[head].flags & VRING_DESC_F_INDIRECT) {
        size = table[head].len / sizeof(*table);
        table = find(device, table[head].addr, table[head].len, true);
        each.next = 0;
    }
    buffers->count = buffers->size = 0;
    for (unsigned seen = 0; each.flags & VRING_DESC_F_NEXT; seen++) {
        check(each.next < size && seen < VHOST_MAX_BUFFERS);
        each = table[each.next];
        if (((each.flags & VRING_DESC_F_WRITE) != 0) == writable) {
            buffers->parts[buffers->count++] = (struct iovec) {
                find(device, each.addr, each.len, true), each.len
            };
            buffers->size += each.len;
        }
    }
}

void vhost_push(VhostQueue *queue, unsigned head, uint32_t length)
{
    const struct vring *ring = &queue->ring;
    uint16_t index = ring->used->idx;

    ring->used->ring[index % ring->num] = (vring_used_elem_t) { head, length };
    __atomic_store_n(&ring->used->idx, index + 1, __ATOMIC_SEQ_CST);
    if (!(__atomic_load_n(&ring->avail->flags, __ATOMIC_SEQ_CST) &
          VRING_AVAIL_F_NO_INTERRUPT)) {
        eventfd_write(queue->call, 1);
    }
}
