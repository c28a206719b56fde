/*
 * A lock that costs nothing while all CPUs share one thread
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_LOCK_H
#define TARGET_ARM_BRBE_MODEL_LOCK_H

#include "qemu/atomic.h"

/* All zeroes is a lock that works. */
typedef struct ModelLock {
    GMutex mutex;
    bool is_needless;           /* may change only while no CPU runs */
} ModelLock;

static inline void model_lock(ModelLock *lock)
{
    if (!lock->is_needless) {
        g_mutex_lock(&lock->mutex);
    }
}

static inline void model_unlock(ModelLock *lock)
{
    if (!lock->is_needless) {
        g_mutex_unlock(&lock->mutex);
    }
}

/* A full barrier, if there are threads that need @lock */
static inline void model_barrier(const ModelLock *lock)
{
    if (!lock->is_needless) {
        smp_mb();               /* the caller says what this pairs with */
    }
}

#endif
