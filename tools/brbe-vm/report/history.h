/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A CPU's branch history, from QEMU. */
#ifndef BRBE_VM_HISTORY_H
#define BRBE_VM_HISTORY_H

#include <glib.h>

#include "history/calls.h"

typedef struct {
    unsigned cpu;
    const HistoryRecord *records;
    size_t count;
    uint32_t *frames;       /* from calls_find_frames() */
    GBytes *bytes;          /* holds @records */
} History;

/*
 * Fetches @cpu's history, for history_free() to free. Returns NULL if QEMU
 * keeps no history or has ended, or if the work is cancelled.
 */
History *history_fetch(unsigned cpu);

void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

#endif
