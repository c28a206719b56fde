/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * brbe-channel: a virtio serial port through which the guest cannot tell how
 * fast the host is. A slow reader, or a message that waits for its answer,
 * holds the whole machine still.
 */
#include "qemu/osdep.h"
#include "chardev/char-fe.h"
#include "hw/core/qdev-properties.h"
#include "hw/core/qdev-properties-system.h"
#include "hw/virtio/virtio-serial.h"
#include "migration/qemu-file-types.h"
#include "qapi/qapi-events-char.h"
#include "qemu/bswap.h"
#include "qemu/buffer.h"
#include "qemu/units.h"
#include "channel-message.h"
#include "input.h"
#include "seed.h"

/* Several times the longest job that the launcher sends */
#define MAX_QUEUED (16 * MiB)

#define TYPE_BRBE_CHANNEL "brbe-channel"
OBJECT_DECLARE_SIMPLE_TYPE(Channel, BRBE_CHANNEL)

struct Channel {
    VirtIOSerialPort parent_obj;
    CharFrontend host;
    bool heeds_marks;

    Buffer arrived;         /* from the host, and not yet delivered */
    Buffer unsent;          /* to the host */
    guint watch;
    uint64_t total_sent;    /* exceeds total_written after gdb goes back */

    /* The remaining fields are part of the machine's saved state. */
    Buffer unread;          /* delivered, but the guest has had no room */
    bool waits;
    uint64_t total_written;
    /* The message that the guest is in the middle of writing */
    uint8_t header[sizeof(MessageHeader)];
    uint64_t bytes_written;
};

static Channel *channel;

static MessageHeader header_at(const uint8_t *bytes)
{
    return (MessageHeader) {
        .flags = lduw_le_p(bytes + offsetof(MessageHeader, flags)),
        .length = ldl_le_p(bytes + offsetof(MessageHeader, length)),
    };
}

static uint64_t size_at(const uint8_t *bytes)
{
    return sizeof(MessageHeader) + header_at(bytes).length;
}

static void append(Buffer *buffer, const void *data, size_t length)
{
    if (length) {
        buffer_reserve(buffer, length);
        buffer_append(buffer, data, length);
    }
}

static int host_can_read(void *unused)
{
    return MAX_QUEUED - channel->arrived.offset;
}

static void host_read(void *unused, const uint8_t *data, int length)
{
    append(&channel->arrived, data, length);
    turns_input_changed();
}

/*
 * Takes whole messages, up to the first with MESSAGE_RESUMES. While the guest
 * waits, takes nothing until that message has come, so an answer comes whole.
 */
static GBytes *take(void)
{
    Buffer *arrived = &channel->arrived;
    bool resumes = false;
    size_t size = 0;
    GBytes *messages;

    while (!resumes && arrived->offset - size >= sizeof(MessageHeader) &&
           arrived->offset - size >= size_at(arrived->buffer + size)) {
        resumes = header_at(arrived->buffer + size).flags & MESSAGE_RESUMES;
        size += size_at(arrived->buffer + size);
    }
    if (!size || (channel->waits && !resumes) ||
        channel->unread.offset > MAX_QUEUED) {
        return NULL;
    }
    messages = g_bytes_new(arrived->buffer, size);
    buffer_advance(arrived, size);
    if (arrived->offset + size == MAX_QUEUED) {
        qemu_chr_fe_accept_input(&channel->host);
    }
    return messages;
}

static void feed_guest(VirtIOSerialPort *port)
{
    Buffer *unread = &channel->unread;

    if (unread->offset && virtio_serial_guest_ready(port)) {
        buffer_advance(unread, virtio_serial_write(port, unread->buffer,
                                                   unread->offset));
    }
}

static void deliver(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += size_at(bytes + at)) {
        MessageHeader header = header_at(bytes + at);

        if ((header.flags & MESSAGE_MARKS) && channel->heeds_marks) {
            notifier_list_notify(&turns_input_marks, NULL);
        }
        if (!(header.flags & MESSAGE_SEEDS)) {
            append(&channel->unread, bytes + at, size_at(bytes + at));
        } else if (header.length == sizeof(TurnsSeed)) {
            turns_seed((const TurnsSeed *)(bytes + at + sizeof(header)));
        }
    }
    channel->waits = false;
    feed_guest(VIRTIO_SERIAL_PORT(channel));
}

static bool holds(void)
{
    return (channel->waits && !journal_is_replaying()) ||
           channel->unsent.offset;
}

static void send_to_host(void);

static gboolean host_has_room(void *do_not_use, GIOCondition condition,
                              void *unused)
{
    channel->watch = 0;
    send_to_host();
    turns_input_changed();
    return G_SOURCE_REMOVE;
}

static void send_to_host(void)
{
    Buffer *unsent = &channel->unsent;
    int sent = qemu_chr_fe_write(&channel->host, unsent->buffer,
                                 unsent->offset);

    buffer_advance(unsent, MAX(sent, 0));
    if (unsent->offset && !channel->watch) {
        channel->watch = qemu_chr_fe_add_watch(&channel->host,
                                               G_IO_OUT | G_IO_HUP,
                                               host_has_room, NULL);
        /* The host has gone. */
        if (!channel->watch) {
            buffer_reset(unsent);
        }
    }
}

static void follow_messages(const uint8_t *data, size_t length)
{
    uint64_t *written = &channel->bytes_written;

    while (length) {
        size_t step = 1;

        if (*written < sizeof(channel->header)) {
            channel->header[*written] = *data;
        } else {
            step = MIN(length, size_at(channel->header) - *written);
        }
        *written += step;
        data += step;
        length -= step;
        if (*written >= size_at(channel->header)) {
            channel->waits |= header_at(channel->header).flags & MESSAGE_WAITS;
            *written = 0;
        }
    }
}

static ssize_t guest_wrote(VirtIOSerialPort *port, const uint8_t *data,
                           ssize_t length)
{
    /* Linux writes 32 KiB at a time. Only a broken driver gets this far. */
    if (channel->unsent.offset + length > MAX_QUEUED) {
        virtio_error(VIRTIO_DEVICE(port->vser), "brbe-channel: a write of "
                     "more than %" PRId64 " MiB", MAX_QUEUED / MiB);
        return length;
    }
    follow_messages(data, length);
    channel->total_written += length;
    if (channel->total_written > channel->total_sent) {
        channel->total_sent = channel->total_written;
        append(&channel->unsent, data, length);
        send_to_host();
    }
    if (holds()) {
        turns_input_changed();
    }
    return length;
}

/* As with virtserialport. A guest that restarts leaves the port closed. */
static void on_open_or_close(VirtIOSerialPort *port, int is_open)
{
    if (DEVICE(port)->id) {
        qapi_event_send_vserport_change(DEVICE(port)->id, is_open);
    }
}

static int put_buffer(QEMUFile *file, void *field, size_t size,
                      const VMStateField *description, JSONWriter *json)
{
    const Buffer *buffer = field;

    qemu_put_be32(file, buffer->offset);
    qemu_put_buffer(file, buffer->buffer, buffer->offset);
    return 0;
}

static int get_buffer(QEMUFile *file, void *field, size_t size,
                      const VMStateField *description)
{
    Buffer *buffer = field;
    uint32_t length = qemu_get_be32(file);

    if (length > 2 * MAX_QUEUED) {
        return -EINVAL;
    }
    buffer_reset(buffer);
    buffer_reserve(buffer, length);
    buffer->offset = qemu_get_buffer(file, buffer->buffer, length);
    return 0;
}

static const VMStateInfo vmstate_info_queued = {
    .name = "queued bytes",
    .get = get_buffer,
    .put = put_buffer,
};

static const VMStateDescription vmstate_channel = {
    .name = TYPE_BRBE_CHANNEL,
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_SINGLE(unread, Channel, 0, vmstate_info_queued, Buffer),
        VMSTATE_BOOL(waits, Channel),
        VMSTATE_UINT64(total_written, Channel),
        VMSTATE_BUFFER(header, Channel),
        VMSTATE_UINT64(bytes_written, Channel),
        VMSTATE_END_OF_LIST()
    },
};

static void channel_realize(DeviceState *dev, Error **errp)
{
    static const InputSource source = { take, deliver, holds };

    if (turns_input_add(ENTRY_CHANNEL, &source, errp)) {
        channel = BRBE_CHANNEL(dev);
        qemu_chr_fe_set_handlers(&channel->host, host_can_read, host_read, NULL,
                                 NULL, NULL, NULL, true);
        virtio_serial_open(VIRTIO_SERIAL_PORT(dev));
    }
}

static const Property properties[] = {
    DEFINE_PROP_CHR("chardev", Channel, host),
    DEFINE_PROP_BOOL("x-marks", Channel, heeds_marks, false),
};

static void channel_class_init(ObjectClass *klass, const void *data)
{
    VirtIOSerialPortClass *port = VIRTIO_SERIAL_PORT_CLASS(klass);
    DeviceClass *device = DEVICE_CLASS(klass);

    device->desc = "Carries brbe-vm's messages, at instants that repeat";
    device->vmsd = &vmstate_channel;
    device->hotpluggable = false;
    device_class_set_props(device, properties);
    port->realize = channel_realize;
    port->have_data = guest_wrote;
    port->guest_writable = feed_guest;
    port->set_guest_connected = on_open_or_close;
}

static const TypeInfo types[] = {
    {
        .name = TYPE_BRBE_CHANNEL,
        .parent = TYPE_VIRTIO_SERIAL_PORT,
        .instance_size = sizeof(Channel),
        .class_init = channel_class_init,
    },
};

DEFINE_TYPES(types)
