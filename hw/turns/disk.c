/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * brbe-disk: a virtio block device that answers a request within the
 * instruction that announces it. QEMU's virtio-blk answers when the host is
 * ready, and in the host's order.
 */
#include "qemu/osdep.h"
#include "hw/core/qdev-properties.h"
#include "hw/core/qdev-properties-system.h"
#include "hw/virtio/virtio-pci.h"
#include "qapi/error.h"
#include "qemu/iov.h"
#include "standard-headers/linux/virtio_blk.h"
#include "system/block-backend.h"
#include "journal.h"
#include "replies.h"

#define QUEUE_SIZE 256

#define TYPE_BRBE_DISK "brbe-disk-device"
OBJECT_DECLARE_SIMPLE_TYPE(Disk, BRBE_DISK)

struct Disk {
    VirtIODevice parent_obj;
    BlockBackend *image;    /* none in a replay */
};

#define TYPE_BRBE_DISK_PCI "brbe-disk-pci-base"
OBJECT_DECLARE_SIMPLE_TYPE(DiskPci, BRBE_DISK_PCI)

struct DiskPci {
    VirtIOPCIProxy parent_obj;
    Disk disk;
};

/*
 * Returns a VIRTIO_BLK_S_* status. *@length is the room for data on entry, and
 * the length of the reply's data on return.
 */
static int serve_from_image(Disk *disk, const VirtQueueElement *request,
                            size_t *length)
{
    struct virtio_blk_outhdr header = { 0 };
    size_t used = iov_to_buf(request->out_sg, request->out_num, 0, &header,
                             sizeof(header));
    uint32_t type = le32_to_cpu(header.type);
    uint64_t sector = le64_to_cpu(header.sector);
    QEMUIOVector data;
    int error;

    if (type != VIRTIO_BLK_T_IN) {
        *length = 0;
    }
    if (type != VIRTIO_BLK_T_IN && type != VIRTIO_BLK_T_OUT) {
        return VIRTIO_BLK_S_UNSUPP;
    }
    qemu_iovec_init(&data, 1);
    if (sector > INT64_MAX / BDRV_SECTOR_SIZE) {
        error = -EIO;
    } else if (type == VIRTIO_BLK_T_IN) {
        qemu_iovec_concat_iov(&data, request->in_sg, request->in_num, 0,
                              *length);
        error = blk_preadv(disk->image, sector * BDRV_SECTOR_SIZE, data.size,
                           &data, 0);
    } else {
        qemu_iovec_concat_iov(&data, request->out_sg, request->out_num, used,
                              SIZE_MAX);
        error = blk_pwritev(disk->image, sector * BDRV_SECTOR_SIZE, data.size,
                            &data, 0);
    }
    qemu_iovec_destroy(&data);
    return error < 0 ? VIRTIO_BLK_S_IOERR : VIRTIO_BLK_S_OK;
}

static void serve(VirtIODevice *vdev, VirtQueue *queue)
{
    for (unsigned i = 0; i < QUEUE_SIZE; i++) {
        g_autofree VirtQueueElement *request =
            virtqueue_pop(queue, sizeof(*request));
        size_t room, length;
        uint8_t status;

        if (!request) {
            break;
        }
        room = iov_size(request->in_sg, request->in_num);
        if (!room || room > BDRV_REQUEST_MAX_BYTES) {
            virtio_error(vdev, "brbe-disk: a reply of %zu bytes", room);
            virtqueue_detach_element(queue, request, 0);
            return;
        }
        /* The last byte is for the status. */
        length = room - 1;
        if (journal_is_replaying()) {
            status = turns_reply_replay(request, 0, &length);
        } else {
            status = serve_from_image(BRBE_DISK(vdev), request, &length);
            turns_reply_record(request, 0, length, status);
        }
        iov_from_buf(request->in_sg, request->in_num, room - 1, &status, 1);
        virtqueue_push(queue, request, room);
    }
    virtio_notify(vdev, queue);
}

/* The journal holds the disk's size as the reply to an empty request. */
static void get_config(VirtIODevice *vdev, uint8_t *data)
{
    struct virtio_blk_config config = {
        .seg_max = cpu_to_le32(QUEUE_SIZE - 2),
    };
    struct iovec size = { &config, sizeof(config.capacity) };
    VirtQueueElement request = { .in_sg = &size, .in_num = 1 };
    size_t length;

    if (journal_is_replaying()) {
        turns_reply_replay(&request, 0, &length);
    } else {
        config.capacity =
            cpu_to_le64(MAX(blk_nb_sectors(BRBE_DISK(vdev)->image), 0));
        turns_reply_record(&request, 0, size.iov_len, 0);
    }
    memcpy(data, &config, vdev->config_len);
}

static uint64_t get_features(VirtIODevice *vdev, uint64_t features,
                             Error **errp)
{
    return features | BIT(VIRTIO_BLK_F_SEG_MAX);
}

static void disk_realize(DeviceState *dev, Error **errp)
{
    BlockBackend *image = BRBE_DISK(dev)->image;

    if (!image && !journal_is_replaying()) {
        error_setg(errp, "'drive' must name the image");
        return;
    }
    if (image && blk_set_perm(image, BLK_PERM_CONSISTENT_READ | BLK_PERM_WRITE,
                              BLK_PERM_CONSISTENT_READ, errp) < 0) {
        return;
    }
    virtio_init(VIRTIO_DEVICE(dev), VIRTIO_ID_BLOCK,
                offsetof(struct virtio_blk_config, geometry));
    virtio_add_queue(VIRTIO_DEVICE(dev), QUEUE_SIZE, serve);
}

static void disk_unrealize(DeviceState *dev)
{
    virtio_del_queue(VIRTIO_DEVICE(dev), 0);
    virtio_cleanup(VIRTIO_DEVICE(dev));
}

static const VMStateDescription vmstate_disk = {
    .name = "brbe-disk",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_VIRTIO_DEVICE,
        VMSTATE_END_OF_LIST()
    },
};

static const Property properties[] = {
    DEFINE_PROP_DRIVE("drive", Disk, image),
};

static void disk_class_init(ObjectClass *klass, const void *data)
{
    VirtioDeviceClass *virtio = VIRTIO_DEVICE_CLASS(klass);
    DeviceClass *device = DEVICE_CLASS(klass);

    device->desc = "A disk whose answers come at instants that repeat";
    device->vmsd = &vmstate_disk;
    device_class_set_props(device, properties);
    virtio->realize = disk_realize;
    virtio->unrealize = disk_unrealize;
    virtio->get_config = get_config;
    virtio->get_features = get_features;
}

static void pci_realize(VirtIOPCIProxy *proxy, Error **errp)
{
    /* An MSI-X vector for the queue, and one for the configuration */
    proxy->nvectors = 2;
    qdev_realize(DEVICE(&BRBE_DISK_PCI(proxy)->disk), BUS(&proxy->bus), errp);
}

static void pci_class_init(ObjectClass *klass, const void *data)
{
    VIRTIO_PCI_CLASS(klass)->realize = pci_realize;
    PCI_DEVICE_CLASS(klass)->vendor_id = PCI_VENDOR_ID_REDHAT_QUMRANET;
    PCI_DEVICE_CLASS(klass)->class_id = PCI_CLASS_STORAGE_SCSI;
}

static void pci_instance_init(Object *object)
{
    Disk *disk = &BRBE_DISK_PCI(object)->disk;

    virtio_instance_init_common(object, disk, sizeof(*disk), TYPE_BRBE_DISK);
}

static void register_types(void)
{
    static const TypeInfo device = {
        .name = TYPE_BRBE_DISK,
        .parent = TYPE_VIRTIO_DEVICE,
        .instance_size = sizeof(Disk),
        .class_init = disk_class_init,
    };
    static const VirtioPCIDeviceTypeInfo pci = {
        .base_name = TYPE_BRBE_DISK_PCI,
        .non_transitional_name = "brbe-disk-pci",
        .instance_size = sizeof(DiskPci),
        .instance_init = pci_instance_init,
        .class_init = pci_class_init,
    };

    type_register_static(&device);
    virtio_pci_types_register(&pci);
}

type_init(register_types);
