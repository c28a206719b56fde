/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Formats the reply to x-query-brbe, with a symbol for each address. */
#include "report/branches.h"

#include "base/qmp.h"
#include "report/places.h"

static char *describe_end(json_object *record, const char *end)
{
    json_object *address = json_object_object_get(record, end);

    if (!address) {
        return g_strdup("-");
    }
    return place_describe(json_object_get_uint64(address),
                          json_object_get_int(json_object_object_get(record,
                                                                     "el")));
}

static void report_cpu(GString *report, json_object *cpu)
{
    json_object *records = json_object_object_get(cpu, "records");
    const char *reason = json_text(cpu, "reason");
    size_t count = json_length(records);

    g_string_append_printf(report, "brbe-vm: CPU %s: %s",
                           json_text(cpu, "cpu-index") ?: "?",
                           json_text(cpu, "state") ?: "?");
    if (reason && *reason) {
        g_string_append_printf(report, " (%s)", reason);
    }
    g_string_append(report, count ? "; last branches, newest first:\n"
                                  : "; no branch records\n");
    for (size_t i = 0; i < count; i++) {
        json_object *record = json_object_array_get_idx(records, i);
        g_autofree char *source = describe_end(record, "source");
        g_autofree char *target = describe_end(record, "target");

        g_string_append_printf(report, "  %2zu %-10s %s -> %s\n", i,
                               json_text(record, "type") ?: "?", source,
                               target);
    }
}

void branches_report(GString *report)
{
    g_autoptr(json_object) cpus = qmp_query("x-query-brbe", NULL);

    for (size_t i = 0; i < json_length(cpus); i++) {
        report_cpu(report, json_object_array_get_idx(cpus, i));
    }
}
