/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The messages of brbe-fs-relay, a virtio serial port through which a KVM host
 * passes on the virtio-fs requests of its own guest. That guest so has the
 * shares' own server, with all its guarantees. The launcher's init includes
 * this file too. Fields are little-endian.
 */
#ifndef BRBE_FS_RELAY_MESSAGE_H
#define BRBE_FS_RELAY_MESSAGE_H

/* Bounds @length and @room: a queue's worth of 64 KiB pages, and the headers */
#define FS_RELAY_MAX_LENGTH (65U << 20)

/* Goes before a FUSE request, and comes back before its reply. */
typedef struct {
    char tag[16];       /* the share's, padded with NULs */
    uint32_t token;     /* the sender's own name for the request */
    uint32_t length;    /* of the request or reply that follows */
    uint32_t room;      /* for the reply; 0 for FUSE_FORGET, which has none */
} FsRelayHeader;

#endif
