/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The message by which a signal ends a wait for a lock.
 *
 * Linux's virtio-fs driver does not tell the device of a signal, so not even
 * SIGKILL would end the wait. The device brbe-fs-waiters is a virtio serial
 * port that keeps sending this message for each such wait. The guest sends the
 * message back if the thread has been signalled.
 */
#ifndef BRBE_FS_WAITER_MESSAGE_H
#define BRBE_FS_WAITER_MESSAGE_H

typedef struct {
    uint64_t request;
    uint32_t thread;
    uint32_t is_relayed;    /* the thread is a KVM guest's */
} FsWaiterMessage;

#endif
