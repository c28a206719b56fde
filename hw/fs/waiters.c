/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Requests that wait, mostly for a lock, and the device brbe-fs-waiters.
 *
 * The host's kernel cannot announce a free lock without a thread for each wait,
 * so the waiters try again at intervals of the guest's time.
 */
#include "qemu/osdep.h"
#include "hw/virtio/virtio-serial.h"
#include "migration/qemu-file.h"
#include "qapi/error.h"
#include "qemu/timer.h"
#include "nodes.h"
#include "relayed.h"
#include "server.h"
#include "waiter-message.h"
#include "waiters.h"

#define LOCK_RETRY_MILLISECONDS 20
#define WRITE_RETRY_MILLISECONDS 1
/* A waiter holds a queue entry, and requests that unlock need entries too. */
#define MAX_WAITERS (FS_QUEUE_SIZE / 2)

static GQueue waiters;
static QEMUTimer *timer;
static VirtIOSerialPort *port;

/* Retries the waiters of @share, or of all shares if @share is NULL. */
static void retry(const FsShare *share)
{
    for (GList *item = waiters.head, *next; item; item = next) {
        FsRequest *request = item->data;
        int result = share && request->share != share ? FS_WAITS
                                                      : fs_serve(request);

        next = item->next;
        if (result != FS_WAITS) {
            g_queue_delete_link(&waiters, item);
            fs_request_finish(request, result);
        }
    }
}

static bool wants_lock(const FsRequest *request)
{
    return request->header.opcode != FUSE_WRITE;
}

static void start_timer(const FsRequest *waiter)
{
    int delay = wants_lock(waiter) ? LOCK_RETRY_MILLISECONDS
                                   : WRITE_RETRY_MILLISECONDS;

    timer_mod_anticipate(timer, qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL) + delay);
}

static FsWaiterMessage message_for(const FsRequest *request)
{
    return (FsWaiterMessage) {
        .request = request->header.unique,
        .thread = request->header.pid,
        .is_relayed = request->route->is_relayed,
    };
}

static void on_timer(void *unused)
{
    FsWaiterMessage messages[MAX_WAITERS];
    size_t count = 0;

    retry(NULL);
    for (GList *item = waiters.head; item; item = item->next) {
        if (wants_lock(item->data) && count < MAX_WAITERS) {
            messages[count++] = message_for(item->data);
        }
        start_timer(item->data);
    }
    if (count) {
        /* If the port has no room, the next interval sends them again. */
        virtio_serial_write(port, (const uint8_t *)messages,
                            count * sizeof(*messages));
    }
}

static void make_timer(void)
{
    timer = timer ?: timer_new_ms(QEMU_CLOCK_VIRTUAL, on_timer, NULL);
}

static void add_waiter(FsRequest *request)
{
    if (wants_lock(request) && waiters.length >= MAX_WAITERS) {
        fs_request_finish(request, -ENOLCK);
        return;
    }
    make_timer();
    g_queue_push_tail(&waiters, request);
    start_timer(request);
}

static bool may_unlock(uint32_t opcode)
{
    return opcode == FUSE_SETLK || opcode == FUSE_SETLKW ||
           opcode == FUSE_FLUSH || opcode == FUSE_RELEASE;
}

void fs_answer_or_wait(FsRequest *request)
{
    FsShare *share = request->share;
    uint32_t opcode = request->header.opcode;
    int result = fs_serve(request);

    if (result == FS_WAITS) {
        add_waiter(request);
    } else if (result != FS_ANSWERS_LATER) {
        fs_request_finish(request, result);
        if (may_unlock(opcode)) {
            retry(share);
        }
    }
}

void fs_waiters_abandon(FsShare *share)
{
    for (GList *item = waiters.head, *next; item; item = next) {
        FsRequest *request = item->data;

        next = item->next;
        if (request->share == share) {
            g_queue_delete_link(&waiters, item);
            fs_request_abandon(request);
        }
    }
}

static void interrupt(const FsWaiterMessage *signalled)
{
    for (GList *item = waiters.head; item; item = item->next) {
        FsRequest *request = item->data;
        FsWaiterMessage message = message_for(request);

        if (memcmp(&message, signalled, sizeof(message)) == 0) {
            g_queue_delete_link(&waiters, item);
            fs_request_finish(request, -EINTR);
            return;
        }
    }
}

static ssize_t port_have_data(VirtIOSerialPort *unused, const uint8_t *data,
                              ssize_t length)
{
    FsWaiterMessage message;

    if (length == sizeof(message)) {
        memcpy(&message, data, sizeof(message));
        interrupt(&message);
    }
    return length;
}

static void put_direct(QEMUFile *file, FsRequest *request)
{
    qemu_put_counted_string(file, request->share->tag);
    qemu_put_virtqueue_element(VIRTIO_DEVICE(request->share), file,
                               &request->element);
    qemu_put_buffer(file, (uint8_t *)&request->header, sizeof(request->header));
}

static FsRequest *get_direct(QEMUFile *file)
{
    char tag[256];
    FsShare *share = qemu_get_counted_string(file, tag) ? fs_share_find(tag)
                                                        : NULL;
    FsRequest *request;

    if (!share) {
        return NULL;
    }
    request = qemu_get_virtqueue_element(VIRTIO_DEVICE(share), file,
                                         sizeof(*request));
    *request = (FsRequest) { request->element, share, &fs_direct_route };
    qemu_get_buffer(file, (uint8_t *)&request->header, sizeof(request->header));
    return request;
}

static int put_waiters(QEMUFile *file, void *unused, size_t size,
                       const VMStateField *field, JSONWriter *json)
{
    timer_put(file, timer);
    qemu_put_be32(file, waiters.length);
    for (GList *item = waiters.head; item; item = item->next) {
        FsRequest *request = item->data;

        qemu_put_byte(file, request->route->is_relayed);
        if (request->route->is_relayed) {
            fs_relayed_put(file, request);
        } else {
            put_direct(file, request);
        }
    }
    return 0;
}

static int get_waiters(QEMUFile *file, void *unused, size_t size,
                       const VMStateField *field)
{
    timer_get(file, timer);
    for (uint32_t left = qemu_get_be32(file); left; left--) {
        FsRequest *request = qemu_get_byte(file) ? fs_relayed_get(file)
                                                 : get_direct(file);

        if (!request) {
            return -EINVAL;
        }
        g_queue_push_tail(&waiters, request);
    }
    return 0;
}

/* Only a replay has waiters to save: elsewhere a mount blocks migration. */
static const VMStateDescription vmstate_waiters = {
    .name = "brbe-fs-waiters",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        {
            .name = "waiters",
            .info = &(const VMStateInfo) { "waiters", .get = get_waiters,
                                           .put = put_waiters },
            .flags = VMS_SINGLE,
        },
        VMSTATE_END_OF_LIST()
    },
};

static void port_realize(DeviceState *dev, Error **errp)
{
    if (port) {
        error_setg(errp, "one brbe-fs-waiters serves all shares");
        return;
    }
    port = VIRTIO_SERIAL_PORT(dev);
    make_timer();
    virtio_serial_open(port);
}

static void port_unrealize(DeviceState *dev)
{
    port = NULL;
}

static void port_class_init(ObjectClass *klass, const void *data)
{
    VirtIOSerialPortClass *port_class = VIRTIO_SERIAL_PORT_CLASS(klass);

    DEVICE_CLASS(klass)->desc = "Lets signals end waits for brbe-fs's locks";
    DEVICE_CLASS(klass)->vmsd = &vmstate_waiters;
    port_class->realize = port_realize;
    port_class->unrealize = port_unrealize;
    port_class->have_data = port_have_data;
}

static const TypeInfo types[] = {
    {
        .name = "brbe-fs-waiters",
        .parent = TYPE_VIRTIO_SERIAL_PORT,
        .class_init = port_class_init,
    },
};

DEFINE_TYPES(types)
