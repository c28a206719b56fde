/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A host file's device and inode number, usable as the key of a GHashTable */
#ifndef BRBE_FS_IDENTITY_H
#define BRBE_FS_IDENTITY_H

#include "qemu/xxhash.h"

typedef struct {
    dev_t device;
    ino_t inode;
} FsIdentity;

static inline FsIdentity fs_identity_of(const struct stat *info)
{
    return (FsIdentity) { .device = info->st_dev, .inode = info->st_ino };
}

static inline guint fs_identity_hash(gconstpointer key)
{
    const FsIdentity *identity = key;

    return qemu_xxhash4(identity->device, identity->inode);
}

static inline gboolean fs_identity_equal(gconstpointer first,
                                         gconstpointer second)
{
    const FsIdentity *a = first, *b = second;

    return a->device == b->device && a->inode == b->inode;
}

#endif
