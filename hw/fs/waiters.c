/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The host's kernel cannot announce a free lock without a thread for each wait,
 * so the waiters try again at intervals of the guest's time.
 */
#include "qemu/osdep.h"
#include "hw/virtio/virtio-serial.h"
#include "qapi/error.h"
#include "qemu/timer.h"
#include "server.h"
#include "waiter-message.h"
#include "waiters.h"

#define RETRY_MILLISECONDS 20
/* Each fills an entry of its queue, and others must get in to unlock. */
#define MAX_WAITERS (FS_QUEUE_SIZE / 2)

static GQueue waiters;
static QEMUTimer *timer;
static VirtIOSerialPort *port;

/* @share may be NULL, for all of them. */
static void retry(const FsShare *share)
{
    for (GList *item = waiters.head, *next; item; item = next) {
        FsRequest *request = item->data;
        int result = share && request->share != share ? FS_WAITS_FOR_LOCK
                                                      : fs_serve(request);

        next = item->next;
        if (result != FS_WAITS_FOR_LOCK) {
            g_queue_delete_link(&waiters, item);
            fs_request_finish(request, result);
        }
    }
}

static void start_timer(void)
{
    timer_mod_anticipate(timer, qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL) +
                                RETRY_MILLISECONDS);
}

static FsWaiterMessage message_for(const FsRequest *request)
{
    return (FsWaiterMessage) {
        .request = request->header.unique,
        .thread = request->header.pid,
    };
}

static void on_timer(void *unused)
{
    FsWaiterMessage messages[MAX_WAITERS];
    size_t count = 0;

    retry(NULL);
    for (GList *item = waiters.head; item; item = item->next) {
        messages[count++] = message_for(item->data);
    }
    if (count) {
        /* If the guest is behind, the next interval will do. */
        virtio_serial_write(port, (const uint8_t *)messages,
                            count * sizeof(*messages));
        start_timer();
    }
}

void fs_waiter_add(FsRequest *request)
{
    if (waiters.length == MAX_WAITERS) {
        fs_request_finish(request, -ENOLCK);
        return;
    }
    if (!timer) {
        timer = timer_new_ms(QEMU_CLOCK_VIRTUAL, on_timer, NULL);
    }
    g_queue_push_tail(&waiters, request);
    start_timer();
}

void fs_waiters_retry(FsShare *share)
{
    retry(share);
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

static void port_realize(DeviceState *dev, Error **errp)
{
    if (port) {
        error_setg(errp, "one brbe-fs-waiters serves all shares");
        return;
    }
    port = VIRTIO_SERIAL_PORT(dev);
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
