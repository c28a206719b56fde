/*
 * The HMP command "info brbe", which prints the result of x-query-brbe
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
#include "../brbe/rules.h"

static void print_brbcr(Monitor *mon, int el, const BrbeControlInfo *c)
{
    monitor_printf(mon, "  BRBCR_EL%d  0x%08" PRIx64 " %s=%d E%dBRE=%d CC=%d "
                   "MPRED=%d TS=%d FZP=%d ERTN=%d EXCEPTION=%d\n",
                   el, c->value, el == 2 ? "E0HBRE" : "E0BRE", c->el0,
                   el, c->own_el, c->cycles, c->mispredictions, c->time_source,
                   c->freeze_on_overflow, c->exception_returns, c->exceptions);
}

static void print_brbfcr(Monitor *mon, const BrbeFilterInfo *f)
{
    const strList *type = f->kept_types;

    monitor_printf(mon, "  BRBFCR_EL1 0x%08" PRIx64 " PAUSED=%d BANK=%d EnI=%d "
                   "keeps:%s", f->value, f->paused, f->bank, f->inverted,
                   f->kept_types ? "" : " none");
    for (; type; type = type->next) {
        monitor_printf(mon, " %s", type->value);
    }
    monitor_printf(mon, "\n");
}

static void print_address(Monitor *mon, bool valid, uint64_t address)
{
    if (valid) {
        monitor_printf(mon, " 0x%016" PRIx64, address);
    } else {
        monitor_printf(mon, " %-18s", "-");
    }
}

static void print_record(Monitor *mon, const BrbeRecordInfo *r)
{
    g_autofree char *cycles = !r->has_cycles ? g_strdup("-") :
        g_strdup_printf("%u%s", r->cycles,
                        r->cycles == BRBE_CYCLES_LIMIT ? "+" : "");

    monitor_printf(mon, "  %2u %-13s", r->index, r->type);
    print_address(mon, r->has_source, r->source);
    print_address(mon, r->has_target, r->target);
    monitor_printf(mon, "  %c %8s    %c", r->has_el ? '0' + r->el : '-', cycles,
                   !r->has_mispredicted ? '-' : r->mispredicted ? 'M' : 'P');
    if (r->instruction) {
        monitor_printf(mon, " %s", r->instruction);
    } else if (r->has_source_status) {
        monitor_printf(mon, " <%s>", BrbeSourceStatus_str(r->source_status));
    }
    monitor_printf(mon, "\n");
}

static void print_cpu(Monitor *mon, const BrbeInfo *info)
{
    monitor_printf(mon, "CPU %" PRId64 " at EL%u: %s (%s)\n", info->cpu_index,
                   info->el, BrbeRecordingState_str(info->state), info->reason);
    print_brbcr(mon, 1, info->brbcr_el1);
    if (info->brbcr_el2) {
        print_brbcr(mon, 2, info->brbcr_el2);
    }
    print_brbfcr(mon, info->brbfcr);
    monitor_printf(mon, "  BRBTS_EL1  0x%" PRIx64 "\n", info->brbts);
    monitor_printf(mon, "  %zu of %u records, newest first\n",
                   QAPI_LIST_LENGTH(info->records), info->capacity);
    if (info->records) {
        monitor_printf(mon, "   # %-13s %-18s %-18s EL   cycles pred "
                       "instruction\n", "type", "source", "target");
    }
    for (BrbeRecordInfoList *r = info->records; r; r = r->next) {
        print_record(mon, r->value);
    }
}

static void hmp_info_brbe(Monitor *mon, const QDict *qdict)
{
    Error *err = NULL;
    g_autoptr(BrbeInfoList) cpus =
        qmp_x_query_brbe(qdict_haskey(qdict, "cpu"),
                         qdict_get_try_int(qdict, "cpu", 0), &err);

    hmp_handle_error(mon, err);
    for (BrbeInfoList *cpu = cpus; cpu; cpu = cpu->next) {
        print_cpu(mon, cpu->value);
    }
}

static void register_info_brbe(void)
{
    monitor_register_hmp("brbe", true, hmp_info_brbe);
}

type_init(register_info_brbe)
