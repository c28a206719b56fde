/* SPDX-License-Identifier: GPL-2.0-or-later */
/* brbe-fs-relay, the serial port that relay-message.h describes. */
#include "qemu/osdep.h"
#include "hw/virtio/virtio-serial.h"
#include "qapi/error.h"
#include "relayed.h"
#include "server.h"
#include "waiters.h"

#define TYPE_BRBE_FS_RELAY "brbe-fs-relay"
OBJECT_DECLARE_SIMPLE_TYPE(Relay, BRBE_FS_RELAY)

struct Relay {
    VirtIOSerialPort parent_obj;
    GByteArray *arriving;   /* the start of the next message */
    GByteArray *replies;
    uint32_t sent;          /* how much of @replies the guest has had */
};

static Relay *relay;

static void feed_guest(VirtIOSerialPort *port)
{
    GByteArray *replies = relay->replies;

    if (replies->len && virtio_serial_guest_ready(port)) {
        relay->sent += virtio_serial_write(port, replies->data + relay->sent,
                                           replies->len - relay->sent);
    }
    /* Linux takes a page at a time, so move the rest down only now and then. */
    if (relay->sent > replies->len / 2) {
        g_byte_array_remove_range(replies, 0, relay->sent);
        relay->sent = 0;
    }
}

static void send_reply(const FsRelayHeader *header, const void *reply)
{
    g_byte_array_append(relay->replies, (uint8_t *)header, sizeof(*header));
    g_byte_array_append(relay->replies, reply, header->length);
    feed_guest(VIRTIO_SERIAL_PORT(relay));
}

static void serve(const FsRelayHeader *header, const void *bytes)
{
    FsRequest *request = fs_relayed_new(header, bytes);

    if (header->room) {
        fs_answer_or_wait(request);
    } else {
        fs_serve_forget(request);
        fs_request_abandon(request);
    }
}

/* Returns how many more bytes the arriving header, or else message, needs. */
static size_t missing_bytes(void)
{
    const GByteArray *arriving = relay->arriving;
    const FsRelayHeader *header = (void *)arriving->data;

    return sizeof(*header) - arriving->len +
           (arriving->len >= sizeof(*header) ? header->length : 0);
}

static ssize_t guest_wrote(VirtIOSerialPort *port, const uint8_t *data,
                           ssize_t length)
{
    GByteArray *arriving = relay->arriving;

    for (size_t done = 0, step; done < length; done += step) {
        const FsRelayHeader *header;

        step = MIN(missing_bytes(), length - done);
        header = (void *)g_byte_array_append(arriving, data + done, step)->data;
        if (arriving->len >= sizeof(*header) &&
            !fs_relayed_is_valid(header, relay->replies->len - relay->sent)) {
            virtio_error(VIRTIO_DEVICE(port->vser), TYPE_BRBE_FS_RELAY ": a "
                         "request is for no share, or of an impossible size");
            g_byte_array_set_size(arriving, 0);
            break;
        }
        if (!missing_bytes()) {
            serve(header, header + 1);
            g_byte_array_set_size(arriving, 0);
        }
    }
    return length;
}

static void on_open_or_close(VirtIOSerialPort *port, int is_open)
{
    if (!is_open) {
        g_byte_array_set_size(relay->arriving, 0);
        g_byte_array_set_size(relay->replies, 0);
        relay->sent = 0;
    }
}

static bool is_sound(void *unused, int version)
{
    return relay->sent <= relay->replies->len &&
           (relay->arriving->len < sizeof(FsRelayHeader) ||
            missing_bytes() - 1 < FS_RELAY_MAX_LENGTH);
}

static const VMStateDescription vmstate_relay = {
    .name = TYPE_BRBE_FS_RELAY,
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_GBYTEARRAY(arriving, Relay, 1),
        VMSTATE_GBYTEARRAY(replies, Relay, 1),
        VMSTATE_UINT32(sent, Relay),
        VMSTATE_VALIDATE("within the buffers", is_sound),
        VMSTATE_END_OF_LIST()
    },
};

static void relay_realize(DeviceState *dev, Error **errp)
{
    if (!fs_relayed_start(send_reply)) {
        error_setg(errp, "one " TYPE_BRBE_FS_RELAY " serves all shares");
        return;
    }
    relay = BRBE_FS_RELAY(dev);
    relay->arriving = g_byte_array_new();
    relay->replies = g_byte_array_new();
    virtio_serial_open(VIRTIO_SERIAL_PORT(dev));
}

static void relay_class_init(ObjectClass *klass, const void *data)
{
    VirtIOSerialPortClass *port = VIRTIO_SERIAL_PORT_CLASS(klass);
    DeviceClass *device = DEVICE_CLASS(klass);

    device->desc = "Lets a KVM guest inside the machine reach brbe-fs's shares";
    device->vmsd = &vmstate_relay;
    device->hotpluggable = false;
    port->realize = relay_realize;
    port->have_data = guest_wrote;
    port->guest_writable = feed_guest;
    port->set_guest_connected = on_open_or_close;
}

static const TypeInfo types[] = {
    {
        .name = TYPE_BRBE_FS_RELAY,
        .parent = TYPE_VIRTIO_SERIAL_PORT,
        .instance_size = sizeof(Relay),
        .class_init = relay_class_init,
    },
};

DEFINE_TYPES(types)
