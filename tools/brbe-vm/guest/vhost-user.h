/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The device's side of vhost-user, as far as QEMU needs it for virtio-fs. See
 * QEMU's docs/interop/vhost-user.rst. A bad message or ring calls die().
 */
#ifndef BRBE_VM_VHOST_USER_H
#define BRBE_VM_VHOST_USER_H

#include <linux/virtio_ring.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/uio.h>

#define VHOST_QUEUES 2
#define VHOST_MAX_REGIONS 8
#define VHOST_MAX_BUFFERS 1024

typedef struct {
    struct vring ring;
    uint16_t next;      /* in the available ring */
    int kick, call;     /* eventfds; @kick is -1 while the queue is stopped */
} VhostQueue;

typedef struct {
    uint64_t in_guest, size, in_monitor, file_offset;
} VhostRegion;

typedef struct {
    int socket;         /* -1 once QEMU has closed it */
    VhostQueue queues[VHOST_QUEUES];
    unsigned region_count;
    VhostRegion regions[VHOST_MAX_REGIONS];
    char *mappings[VHOST_MAX_REGIONS];
} VhostDevice;

/* The guest's buffers for one direction of a request */
typedef struct {
    struct iovec parts[VHOST_MAX_BUFFERS];
    unsigned count;
    size_t size;
} VhostBuffers;

void vhost_init(VhostDevice *device, int socket);

/* Reads one message from QEMU, and carries it out. */
void vhost_obey(VhostDevice *device);

/* Returns the head of @queue's next request, or -1 if there is none. */
int vhost_pop(VhostQueue *queue);

/* Finds the buffers at @head that the device writes, or else that it reads. */
void vhost_buffers(const VhostDevice *device, const VhostQueue *queue,
                   unsigned head, bool writable, VhostBuffers *buffers);

/* Returns the request at @head to the guest, with @length bytes of reply. */
void vhost_push(VhostQueue *queue, unsigned head, uint32_t length);

#endif
