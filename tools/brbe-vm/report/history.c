/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fetches a branch history with x-dump-branch-history, and finds its calls. */
#include "report/history.h"

#include "base/interrupt.h"
#include "base/qmp.h"

History *history_fetch(unsigned cpu)
{
    History history = {
        .cpu = cpu,
        .bytes = qmp_fetch("x-dump-branch-history", "\"cpu-index\": %u", cpu),
    };

    if (!history.bytes || work_is_cancelled()) {
        g_bytes_unref(history.bytes);
        return NULL;
    }
    history.records = g_bytes_get_data(history.bytes, NULL);
    history.count = g_bytes_get_size(history.bytes) / sizeof(HistoryRecord);
    history.frames = calls_find_frames(history.records, history.count);
    return g_memdup2(&history, sizeof(history));
}

void history_free(History *history)
{
    g_bytes_unref(history->bytes);
    g_free(history->frames);
    g_free(history);
}
