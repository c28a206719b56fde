/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report/branches.h"

#include "base/qmp.h"
#include "report/symbols.h"

static size_t array_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ?
           json_object_array_length(array) : 0;
}

static char *describe_end(const GArray *symbols, json_object *record,
                          const char *end)
{
    json_object *address = json_object_object_get(record, end);

    if (!address) {
        return g_strdup("-");
    }
    return symbols_describe(symbols, json_object_get_uint64(address));
}

static void report_cpu(GString *report, const GArray *symbols,
                       json_object *cpu)
{
    json_object *records = json_object_object_get(cpu, "records");
    const char *reason = json_text(cpu, "reason");
    size_t count = array_length(records);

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
        g_autofree char *source = describe_end(symbols, record, "source");
        g_autofree char *target = describe_end(symbols, record, "target");

        g_string_append_printf(report, "  %2zu %-10s %s -> %s\n", i,
                               json_text(record, "type") ?: "?", source,
                               target);
    }
}

char *branches_report(const char *system_map)
{
    g_autoptr(json_object) cpus = qmp_query("x-query-brbe", NULL);
    g_autoptr(GArray) symbols = symbols_load(cpus ? system_map : NULL);
    GString *report = g_string_new(NULL);

    for (size_t i = 0; i < array_length(cpus); i++) {
        report_cpu(report, symbols, json_object_array_get_idx(cpus, i));
    }
    return g_string_free(report, false);
}
