/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The state of a share: a host directory that we serve to the guest's virtio-fs
 * driver. A request is answered within the instruction that announces it,
 * unless the request has to wait: for a lock, the host's disk or perf-pace.h.
 * All code that uses this state runs under QEMU's big lock.
 */
#ifndef BRBE_FS_SHARE_H
#define BRBE_FS_SHARE_H

#include "hw/virtio/virtio.h"
#include "standard-headers/linux/fuse.h"
#include "identity.h"
#include "perf-pace.h"

#define TYPE_BRBE_FS "brbe-fs-device"
OBJECT_DECLARE_SIMPLE_TYPE(FsShare, BRBE_FS)

typedef struct FsRequest FsRequest;

/* A file of any type that the guest has looked up, and not yet forgotten */
typedef struct {
    uint64_t id;
    FsIdentity identity;
    mode_t type;
    uint64_t lookups;
    bool read_only;
    /*
     * An O_PATH descriptor, so that the node follows the file through renames.
     * The guest forgets a node as soon as nothing uses it, except in a constant
     * share. There only the root has a descriptor, and other nodes keep a path.
     */
    int fd;
    char *path;
    GSList *lock_owners;    /* see locks.c */
} FsNode;

/* An open file or directory */
typedef struct {
    uint64_t id;
    int fd;
    int access;             /* O_RDONLY, O_WRONLY or O_RDWR */
    uint64_t node_id;
    GPtrArray *names;       /* see listings.c */
    FsPerfPace pace;
} FsHandle;

/* One of the host's file systems within a share */
typedef struct {
    dev_t device;
    int directory;          /* O_PATH, or -1 if only a file is mounted */
} FsVolume;

typedef struct {
    bool exists;
    bool maps_uncached_files;
} FsMount;

struct FsShare {
    VirtIODevice parent_obj;

    /* Properties */
    char *tag;
    char *path;
    bool writable;
    bool constant;          /* no file changes, so the guest may cache all */
    uint64_t date;          /* seconds since 1970, or 0; see ledger.h */

    int root_fd;
    FsIdentity root_identity;
    QLIST_ENTRY(FsShare) link;

    VirtQueue *forget_queue;
    VirtQueue *request_queue;
    uint32_t unreturned_forgets;
    QEMUTimer *forget_timer;

    /* The guest's, and its KVM guest's. The two share the fields below. */
    FsMount mounts[2];

    /* The remaining fields last as long as there is a mount. */
    Error *migration_blocker;
    GHashTable *nodes_by_id;
    GHashTable *nodes_by_identity;
    GHashTable *handles;
    GArray *volumes;        /* of FsVolume; the root's is the first */
    uint64_t last_id;
    uint32_t rereads;
    bool was_written;
    GQueue syncs;           /* see sync.c */
};

#endif
