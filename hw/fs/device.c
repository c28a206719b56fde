/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The virtio device of a share: its properties and its two queues. */
#include "qemu/osdep.h"
#include "hw/core/qdev-properties.h"
#include "qapi/error.h"
#include "qemu/timer.h"
#include "standard-headers/linux/virtio_fs.h"
#include "calendar.h"
#include "nodes.h"
#include "server.h"
#include "waiters.h"

/*
 * The guest forgets a node after nearly every look-up. Only an unmount waits
 * for those requests, so return them in batches, with one interrupt a batch.
 */
#define FORGET_BATCH (FS_QUEUE_SIZE / 4)
#define FORGET_MILLISECONDS 50

static void return_forgets(void *opaque)
{
    FsShare *share = opaque;

    WITH_RCU_READ_LOCK_GUARD() {
        virtqueue_flush(share->forget_queue, share->unreturned_forgets);
    }
    share->unreturned_forgets = 0;
    timer_del(share->forget_timer);
    virtio_notify(VIRTIO_DEVICE(share), share->forget_queue);
}

static void serve_forgets(VirtIODevice *vdev, VirtQueue *queue)
{
    FsShare *share = (FsShare *)vdev;

    RCU_READ_LOCK_GUARD();
    for (unsigned i = 0; i < FS_QUEUE_SIZE; i++) {
        g_autofree FsRequest *request = fs_request_pop(share, queue);

        if (!request) {
            break;
        }
        fs_serve_forget(request);
        virtqueue_fill(queue, &request->element, 0, share->unreturned_forgets);
        if (++share->unreturned_forgets == FORGET_BATCH) {
            return_forgets(share);
        } else if (share->unreturned_forgets == 1) {
            timer_mod(share->forget_timer, FORGET_MILLISECONDS +
                      qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL));
        }
    }
}

static void serve_requests(VirtIODevice *vdev, VirtQueue *queue)
{
    FsShare *share = (FsShare *)vdev;

    /* Bounded, since another CPU could keep the queue full for ever. */
    for (unsigned i = 0; i < FS_QUEUE_SIZE; i++) {
        FsRequest *request = fs_request_pop(share, queue);

        if (!request) {
            break;
        }
        fs_answer_or_wait(request);
    }
}

static void device_get_config(VirtIODevice *vdev, uint8_t *data)
{
    const FsShare *share = BRBE_FS(vdev);
    struct virtio_fs_config config = { .num_request_queues = cpu_to_le32(1) };

    memcpy(config.tag, share->tag, strlen(share->tag));
    memcpy(data, &config, sizeof(config));
}

static uint64_t device_get_features(VirtIODevice *vdev, uint64_t features,
                                    Error **errp)
{
    /* A request that waits for a lock must not hold up the later ones. */
    virtio_clear_feature(&features, VIRTIO_F_IN_ORDER);
    /* Have every request announced, so serve_requests() can stop early. */
    virtio_clear_feature(&features, VIRTIO_RING_F_EVENT_IDX);
    virtio_clear_feature(&features, VIRTIO_F_RING_RESET);
    return features;
}

static void device_reset(VirtIODevice *vdev)
{
    FsShare *share = BRBE_FS(vdev);

    fs_waiters_abandon(share);
    fs_unmount(share);
    share->unreturned_forgets = 0;
    timer_del(share->forget_timer);
}

/* An eventfd would move the work to another thread, and to a later moment. */
static int device_start_ioeventfd(VirtIODevice *vdev)
{
    return 0;
}

static void device_stop_ioeventfd(VirtIODevice *vdev)
{
}

static void device_realize(DeviceState *dev, Error **errp)
{
    const size_t max_tag = sizeof_field(struct virtio_fs_config, tag);
    VirtIODevice *vdev = VIRTIO_DEVICE(dev);
    FsShare *share = BRBE_FS(dev);

    if (!share->tag || !*share->tag || strlen(share->tag) > max_tag) {
        error_setg(errp, "'tag' must be a name of 1 to %zu bytes", max_tag);
        return;
    }
    if (!share->path) {
        error_setg(errp, "'path' must name the directory to share");
        return;
    }
    if (share->writable && share->constant) {
        error_setg(errp, "a constant directory cannot be writable");
        return;
    }
    if (share->date > FS_MAX_DATE) {
        error_setg(errp, "'date' must be at most %llu seconds since 1970",
                   FS_MAX_DATE);
        return;
    }
    if (!fs_root_open(share, errp)) {
        return;
    }
    virtio_init(vdev, VIRTIO_ID_FS, sizeof(struct virtio_fs_config));
    share->forget_queue = virtio_add_queue(vdev, FS_QUEUE_SIZE, serve_forgets);
    share->request_queue =
        virtio_add_queue(vdev, FS_QUEUE_SIZE, serve_requests);
    share->forget_timer =
        timer_new_ms(QEMU_CLOCK_VIRTUAL, return_forgets, share);
}

static void device_unrealize(DeviceState *dev)
{
    FsShare *share = BRBE_FS(dev);

    device_reset(VIRTIO_DEVICE(dev));
    timer_free(share->forget_timer);
    virtio_delete_queue(share->request_queue);
    virtio_delete_queue(share->forget_queue);
    virtio_cleanup(VIRTIO_DEVICE(dev));
    fs_root_close(share);
}

static bool is_within_batch(void *opaque, int version)
{
    return ((FsShare *)opaque)->unreturned_forgets < FORGET_BATCH;
}

/*
 * A mount's state is not saved. A mount blocks migration, except in a replay,
 * where the journal gives the replies.
 */
static const VMStateDescription vmstate_share = {
    .name = "brbe-fs",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_VIRTIO_DEVICE,
        VMSTATE_UINT32(unreturned_forgets, FsShare),
        VMSTATE_VALIDATE("less than a batch", is_within_batch),
        VMSTATE_TIMER_PTR(forget_timer, FsShare),
        VMSTATE_END_OF_LIST()
    },
};

static const Property properties[] = {
    DEFINE_PROP_STRING("tag", FsShare, tag),
    DEFINE_PROP_STRING("path", FsShare, path),
    DEFINE_PROP_BOOL("writable", FsShare, writable, false),
    DEFINE_PROP_BOOL("constant", FsShare, constant, false),
    DEFINE_PROP_UINT64("date", FsShare, date, 0),
};

static void device_class_init(ObjectClass *klass, const void *data)
{
    VirtioDeviceClass *virtio = VIRTIO_DEVICE_CLASS(klass);
    DeviceClass *device = DEVICE_CLASS(klass);

    device->desc = "A directory of the host's, for virtio-fs";
    device->vmsd = &vmstate_share;
    device_class_set_props(device, properties);
    set_bit(DEVICE_CATEGORY_STORAGE, device->categories);
    virtio->realize = device_realize;
    virtio->unrealize = device_unrealize;
    virtio->get_config = device_get_config;
    virtio->get_features = device_get_features;
    virtio->reset = device_reset;
    virtio->start_ioeventfd = device_start_ioeventfd;
    virtio->stop_ioeventfd = device_stop_ioeventfd;
}

static const TypeInfo types[] = {
    {
        .name = TYPE_BRBE_FS,
        .parent = TYPE_VIRTIO_DEVICE,
        .instance_size = sizeof(FsShare),
        .class_init = device_class_init,
    },
};

DEFINE_TYPES(types)
