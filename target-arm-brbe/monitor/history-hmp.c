/*
 * The HMP command "info branch-history", which prints the result of
 * x-query-branch-history
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/module.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "qobject/qdict.h"
#include "monitor/hmp.h"
#include "monitor/monitor.h"
#include "../history/fold.h"

static void print_entry(Monitor *mon, const BranchHistoryEntry *e)
{
    g_autofree char *indentation = history_indentation(e->loops, e->depth);

    if (!e->has_source) {
        monitor_printf(mon, "%31s%s", "", indentation);
    }
    if (g_str_equal(e->type, "loop")) {
        monitor_printf(mon, "%" PRIu64 " times:\n", e->count);
    } else if (e->has_count) {
        monitor_printf(mon, "(%" PRIu64 " records are left out)\n", e->count);
    } else if (!e->has_source) {
        monitor_printf(mon, "(%s)\n", e->type);
    } else {
        monitor_printf(mon, "%12" PRIu64 " EL%u %-13s %s0x%" PRIx64 " -> 0x%"
                       PRIx64, e->insns, e->el, e->type, indentation, e->source,
                       e->target);
        if (e->has_esr) {
            monitor_printf(mon, " ESR 0x%" PRIx64 " FAR 0x%" PRIx64, e->esr,
                           e->far);
        }
        monitor_printf(mon, "\n");
    }
}

static void hmp_info_branch_history(Monitor *mon, const QDict *qdict)
{
    Error *err = NULL;
    g_autoptr(BranchHistoryList) cpus = qmp_x_query_branch_history(
        qdict_haskey(qdict, "cpu"), qdict_get_try_int(qdict, "cpu", 0),
        qdict_haskey(qdict, "count"), qdict_get_try_int(qdict, "count", 0),
        false, false, &err);

    hmp_handle_error(mon, err);
    for (BranchHistoryList *cpu = cpus; cpu; cpu = cpu->next) {
        BranchHistoryEntryList *entry = cpu->value->entries;

        monitor_printf(mon, "CPU %" PRId64 ": %s\n", cpu->value->cpu_index,
                       entry ? "oldest first, by instruction count" :
                               "no branches yet");
        for (; entry; entry = entry->next) {
            print_entry(mon, entry->value);
        }
    }
}

static void register_info_branch_history(void)
{
    monitor_register_hmp("branch-history", true, hmp_info_branch_history);
}

type_init(register_info_branch_history)
