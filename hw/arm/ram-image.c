/*
 * brbe-ram-image: RAM that begins as a saved state, mapped copy-on-write
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A short run touches little of a booted guest's memory, so mapping the state
 * is far cheaper than copying it. The guest cannot see this device, and no
 * migration stream mentions it. Unlike an object, a device needs no entry in
 * QEMU's QAPI schema.
 */

#include "qemu/osdep.h"
#include "hw/core/qdev.h"
#include "hw/core/qdev-properties.h"
#include "qapi/error.h"
#include "system/hostmem.h"
#include "ram-image-format.h"

#define TYPE_BRBE_RAM_IMAGE "brbe-ram-image"
OBJECT_DECLARE_SIMPLE_TYPE(RamImage, BRBE_RAM_IMAGE)

struct RamImage {
    DeviceState parent;
    HostMemoryBackend *memory;
    char *path;                 /* of a file that begins with the image */
};

/* Returns false, with errno set, if mmap() fails or the file is too short. */
static bool map_granules(int fd, const ImageHeader *header, uint8_t *ram)
{
    uint64_t count = image_granules(header->size);
    uint64_t offset = image_header_length(header->size);
    int64_t file_size = lseek(fd, 0, SEEK_END);

    for (uint64_t first = 0, end = 0; first < count; first = ++end) {
        uint64_t length;

        while (end < count && header->is_present[end]) {
            end++;
        }
        length = (end - first) * IMAGE_GRANULE;
        if ((int64_t)(offset + length) > file_size) {
            errno = ENODATA;
            return false;
        }
        if (length && mmap(ram + first * IMAGE_GRANULE, length,
                           PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, fd,
                           offset) == MAP_FAILED) {
            return false;
        }
        offset += length;
    }
    return true;
}

static void map_image(RamImage *image, int fd, Error **errp)
{
    MemoryRegion *ram = host_memory_backend_get_memory(image->memory);
    uint64_t size = memory_region_size(ram);
    ssize_t length = image_header_length(size);
    ImageHeader *header = g_malloc(length);

    if (pread(fd, header, length, 0) != length || header->size != size ||
        size % IMAGE_GRANULE) {
        error_setg(errp, "'%s' is not an image of %" PRIu64 " bytes of RAM",
                   image->path, size);
    } else if (!map_granules(fd, header, memory_region_get_ram_ptr(ram))) {
        error_setg_errno(errp, errno, "cannot map '%s'", image->path);
    }
    g_free(header);
}

static void ram_image_realize(DeviceState *device, Error **errp)
{
    RamImage *image = BRBE_RAM_IMAGE(device);
    int fd;

    if (!image->memory || image->memory->share || !image->path) {
        error_setg(errp, "give a 'path', and a 'memdev' that is not shared");
        return;
    }
    fd = qemu_open(image->path, O_RDONLY, errp);
    if (fd >= 0) {
        map_image(image, fd, errp);
        qemu_close(fd);
    }
}

static const Property properties[] = {
    DEFINE_PROP_LINK("memdev", RamImage, memory, TYPE_MEMORY_BACKEND,
                     HostMemoryBackend *),
    DEFINE_PROP_STRING("path", RamImage, path),
};

static void ram_image_class_init(ObjectClass *klass, const void *data)
{
    DeviceClass *device = DEVICE_CLASS(klass);

    device->desc = "The memory of a guest that brbe-vm has saved";
    device->realize = ram_image_realize;
    device->hotpluggable = false;
    device_class_set_props(device, properties);
}

static const TypeInfo types[] = {
    {
        .name = TYPE_BRBE_RAM_IMAGE,
        .parent = TYPE_DEVICE,
        .instance_size = sizeof(RamImage),
        .class_init = ram_image_class_init,
    },
};

DEFINE_TYPES(types)
