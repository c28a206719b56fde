/* SPDX-License-Identifier: GPL-2.0-or-later */
/* brbe-fs-pci: a share's device on PCI. */
#include "qemu/osdep.h"
#include "hw/core/qdev-properties.h"
#include "hw/virtio/virtio-pci.h"
#include "share.h"

#define TYPE_BRBE_FS_PCI "brbe-fs-pci-base"
OBJECT_DECLARE_SIMPLE_TYPE(FsSharePci, BRBE_FS_PCI)

struct FsSharePci {
    VirtIOPCIProxy parent_obj;
    FsShare share;
};

static const Property properties[] = {
    /* An MSI-X vector for each queue, and one for the configuration */
    DEFINE_PROP_UINT32("vectors", VirtIOPCIProxy, nvectors, 3),
};

static void pci_realize(VirtIOPCIProxy *proxy, Error **errp)
{
    qdev_realize(DEVICE(&BRBE_FS_PCI(proxy)->share), BUS(&proxy->bus), errp);
}

static void pci_class_init(ObjectClass *klass, const void *data)
{
    PCIDeviceClass *pci = PCI_DEVICE_CLASS(klass);
    DeviceClass *device = DEVICE_CLASS(klass);

    VIRTIO_PCI_CLASS(klass)->realize = pci_realize;
    device_class_set_props(device, properties);
    set_bit(DEVICE_CATEGORY_STORAGE, device->categories);
    pci->vendor_id = PCI_VENDOR_ID_REDHAT_QUMRANET;
    pci->class_id = PCI_CLASS_STORAGE_OTHER;
}

static void pci_instance_init(Object *object)
{
    FsShare *share = &BRBE_FS_PCI(object)->share;

    virtio_instance_init_common(object, share, sizeof(*share), TYPE_BRBE_FS);
}

static const VirtioPCIDeviceTypeInfo info = {
    .base_name = TYPE_BRBE_FS_PCI,
    .non_transitional_name = "brbe-fs-pci",
    .instance_size = sizeof(FsSharePci),
    .instance_init = pci_instance_init,
    .class_init = pci_class_init,
};

static void register_types(void)
{
    virtio_pci_types_register(&info);
}

type_init(register_types);
