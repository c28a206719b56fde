/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A virtio-fs driver that, unlike Linux's, will send any request at all. */
#ifndef BRBE_QTEST_FUSE_DRIVER_H
#define BRBE_QTEST_FUSE_DRIVER_H

#include "standard-headers/linux/fuse.h"
#include "vm.h"

#define FUSE_MAX_MESSAGE 4096
/* In place of an error, if the device has kept the request for later */
#define FUSE_UNANSWERED 1

typedef struct {
    int error;
    size_t length;
    union {
        struct fuse_entry_out entry;
        struct fuse_open_out open;
        char bytes[FUSE_MAX_MESSAGE];
    };
} FuseReply;

/* Resets the first virtio-mmio device on virt's command line, and mounts it. */
void fuse_mount(QTestState *vm);

/*
 * Sends a request, with @room bytes for the reply and its header. Does not
 * wait: a reply that is not there at once gives FUSE_UNANSWERED.
 */
FuseReply fuse_call(QTestState *vm, uint32_t opcode, uint64_t node,
                    const void *data, size_t length, size_t room);

/* Sends FUSE_FORGET, which has no reply. */
void fuse_forget(QTestState *vm, uint64_t node, uint64_t lookups);

#endif
