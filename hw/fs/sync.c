/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Operations that wait for the host's disk. */
#include "qemu/osdep.h"
#include "block/thread-pool.h"
#include "exec/icount.h"
#include "operations.h"

typedef struct {
    FsRequest *request;     /* NULL once the request needs no answer */
    int (*call)(int fd);
    GArray *fds;            /* descriptors that sync_run() closes */
} Sync;

static Sync *sync_new(FsRequest *request, int (*call)(int fd))
{
    Sync *sync = g_new(Sync, 1);

    *sync = (Sync) {
        .request = request,
        .call = call,
        .fds = g_array_new(false, false, sizeof(int)),
    };
    return sync;
}

/* Returns the first error. An element of @fds may be a negative errno. */
static int sync_run(void *opaque)
{
    const Sync *sync = opaque;
    int first_error = 0;

    for (unsigned i = 0; i < sync->fds->len; i++) {
        int fd = g_array_index(sync->fds, int, i);
        int error = fd < 0 ? fd : fs_result(sync->call(fd));

        first_error = first_error ?: error;
        if (fd >= 0) {
            close(fd);
        }
    }
    return first_error;
}

static void sync_finish(void *opaque, int error)
{
    Sync *sync = opaque;

    if (sync->request) {
        g_queue_remove(&sync->request->share->syncs, sync);
        fs_request_finish(sync->request, error);
    }
    g_array_unref(sync->fds);
    g_free(sync);
}

/*
 * Under icount, sync at once: the guest's time stands still meanwhile. On the
 * host's clock, use a thread, or the guest's watchdogs would see every CPU
 * hang.
 */
static int sync_start(Sync *sync)
{
    if (icount_enabled()) {
        int error = sync_run(sync);

        sync->request = NULL;
        sync_finish(sync, error);
        return error;
    }
    g_queue_push_tail(&sync->request->share->syncs, sync);
    thread_pool_submit_aio(sync_run, sync, sync_finish, sync);
    return FS_ANSWERS_LATER;
}

int fs_fsync(FsRequest *request)
{
    const struct fuse_fsync_in *in = request->arguments;
    int fd = qemu_dup(request->handle->fd);
    Sync *sync;

    if (fd < 0) {
        return -errno;
    }
    sync = sync_new(request, in->fsync_flags & FUSE_FSYNC_FDATASYNC ?
                             fdatasync : fsync);
    g_array_append_val(sync->fds, fd);
    return sync_start(sync);
}

int fs_syncfs(FsRequest *request)
{
    const GArray *volumes = request->share->volumes;
    Sync *sync;

    /*
     * The launcher's init syncs after every command, only to empty the guest's
     * caches. Do not make init wait for all the host's unwritten data.
     */
    if (!request->share->was_written || request->header.pid == 1) {
        return 0;
    }
    sync = sync_new(request, syncfs);
    for (unsigned i = 0; i < volumes->len; i++) {
        int directory = g_array_index(volumes, FsVolume, i).directory;
        int fd = directory < 0 ? -EACCES : fs_reopen(directory, O_RDONLY);

        /* Leave out an inner mount that the user cannot read. */
        if (fd != -EACCES || i == 0) {
            g_array_append_val(sync->fds, fd);
        }
    }
    return sync_start(sync);
}

void fs_syncs_abandon(FsShare *share)
{
    while (!g_queue_is_empty(&share->syncs)) {
        Sync *sync = g_queue_pop_head(&share->syncs);

        fs_request_abandon(g_steal_pointer(&sync->request));
    }
}
