/*
 * The QMP commands x-query-branch-history and x-dump-branch-history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "cpus.h"
#include "../history/calls.h"
#include "../history/fold.h"
#include "../history/unit.h"

#define DEFAULT_LINES 40
#define MAX_LINES 100000

static void copy_history(CPUState *cs, run_on_cpu_data data)
{
    *(GArray **)data.host_ptr = store_copy(history_store(cpu_env(cs)),
                                           SIZE_MAX);
}

/* A copy of all of @cs's records, oldest first. The caller frees the array. */
static GArray *records_of(CPUState *cs)
{
    GArray *records;

    monitor_look_at(cs, copy_history, &records);
    return records;
}

/*
 * Like monitor_cpus(), but only the CPUs that keep a history. Returns NULL and
 * sets @errp if none does.
 */
static GPtrArray *recording_cpus(bool has_cpu_index, int64_t cpu_index,
                                 Error **errp)
{
    g_autoptr(GPtrArray) cpus = monitor_cpus(has_cpu_index, cpu_index, errp);

    for (guint i = cpus ? cpus->len : 0; i-- > 0;) {
        CPUARMState *env = cpu_env(cpus->pdata[i]);

        if (!profile_enabled(env) || !history_store(env)) {
            g_ptr_array_remove_index(cpus, i);
        }
    }
    if (cpus && !cpus->len) {
        error_setg(errp, "No branch history is kept: add branch-history=N to "
                   "-cpu");
        return NULL;
    }
    return g_steal_pointer(&cpus);
}

static BranchHistoryEntry *describe_line(const HistoryRecord *records,
                                         const HistoryLine *line)
{
    BranchHistoryEntry *entry = g_new0(BranchHistoryEntry, 1);
    const HistoryRecord *record = &records[line->record];
    HistoryKind kind = history_kind(record);

    entry->type = g_strdup(line->times ? "loop" : history_kind_name(kind));
    entry->loops = line->loops;
    entry->depth = line->depth;
    if (line->times || kind == HISTORY_GAP) {
        entry->has_count = true;
        entry->count = line->times ?: record->source;
    } else if (history_is_transfer(kind)) {
        entry->has_source = entry->has_target = true;
        entry->has_el = entry->has_insns = true;
        entry->source = record->source;
        entry->target = record->target;
        entry->el = history_target_el(record);
        entry->insns = history_insns(record);
    }
    if (!line->times && history_has_syndrome(kind)) {
        /* The next record is this exception's HISTORY_SYNDROME. */
        entry->has_esr = entry->has_far = true;
        entry->esr = record[1].source;
        entry->far = record[1].target;
    }
    return entry;
}

static BranchHistory *describe_history(CPUState *cs, size_t wanted, bool fold)
{
    size_t capacity = profile_prop(cpu_env(cs), PROP_HISTORY);
    g_autoptr(GArray) copy = records_of(cs);
    const HistoryRecord *records = (HistoryRecord *)copy->data;
    g_autofree uint32_t *frames = calls_find_frames(records, copy->len);
    g_autoptr(GArray) lines = history_lines(records, frames, copy->len,
                                            MIN(wanted, capacity), fold);
    BranchHistory *history = g_new0(BranchHistory, 1);

    history->cpu_index = cs->cpu_index;
    history->capacity = capacity;
    for (guint i = lines->len; i-- > 0;) {
        QAPI_LIST_PREPEND(history->entries, describe_line(records,
                          &g_array_index(lines, HistoryLine, i)));
    }
    return history;
}

BranchHistoryList *qmp_x_query_branch_history(bool has_cpu_index,
                                              int64_t cpu_index,
                                              bool has_count, int64_t count,
                                              bool has_fold, bool fold,
                                              Error **errp)
{
    BranchHistoryList *list = NULL, **tail = &list;
    g_autoptr(GPtrArray) cpus = NULL;

    if (has_count && (count < 1 || count > MAX_LINES)) {
        error_setg(errp, "The count must be from 1 to %d. For more, use "
                   "x-dump-branch-history", MAX_LINES);
        return NULL;
    }
    cpus = recording_cpus(has_cpu_index, cpu_index, errp);
    for (guint i = 0; cpus && i < cpus->len; i++) {
        QAPI_LIST_APPEND(tail, describe_history(cpus->pdata[i],
                         has_count ? count : DEFAULT_LINES, !has_fold || fold));
    }
    return list;
}

void qmp_x_dump_branch_history(int64_t cpu_index, const char *filename,
                               Error **errp)
{
    g_autoptr(GPtrArray) cpus = recording_cpus(true, cpu_index, errp);
    g_autoptr(GArray) records = cpus ? records_of(cpus->pdata[0]) : NULL;
    int fd = cpus ? qemu_create(filename, O_WRONLY | O_TRUNC, 0666, errp) : -1;
    size_t size;

    if (fd < 0) {
        return;
    }
    size = records->len * sizeof(HistoryRecord);
    if (qemu_write_full(fd, records->data, size) != size) {
        error_setg_errno(errp, errno, "Cannot write '%s'", filename);
    }
    qemu_close(fd);
}
