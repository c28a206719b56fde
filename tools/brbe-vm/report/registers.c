/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report/registers.h"

#include <inttypes.h>

#include "base/qmp.h"
#include "report/places.h"
#include "report/syndrome.h"

static uint64_t number(json_object *cpu, const char *name)
{
    return json_object_get_uint64(json_object_object_get(cpu, name));
}

static void report_address(GString *report, json_object *cpu, const char *name)
{
    g_auto(Place) place = place_find(number(cpu, name), number(cpu, "el"));
    g_autofree char *label = g_ascii_strup(name, -1);

    g_string_append_printf(report, "  %-3s 0x%016" PRIx64, label,
                           number(cpu, name));
    if (place.symbol) {
        g_autofree char *text = place_describe_with_line(number(cpu, name),
                                                         number(cpu, "el"));

        g_string_append_printf(report, " %s", text);
    }
    g_string_append_c(report, '\n');
}

static void report_cpu(GString *report, json_object *cpu)
{
    g_autofree char *syndrome = syndrome_describe(number(cpu, "esr"));

    g_string_append_printf(report, "brbe-vm: CPU %" PRIu64 " is ",
                           number(cpu, "cpu-index"));
    /* PSCI also turns off the CPU that resets the machine. */
    if (json_object_get_boolean(json_object_object_get(cpu, "off")) &&
        !number(cpu, "lr")) {
        g_string_append(report, "off\n");
        return;
    }
    g_string_append_printf(report, "at EL%" PRIu64 ":\n", number(cpu, "el"));
    report_address(report, cpu, "pc");
    report_address(report, cpu, "lr");
    report_address(report, cpu, "elr");
    g_string_append_printf(report, "  ESR 0x%016" PRIx64 " %s\n",
                           number(cpu, "esr"), syndrome);
    report_address(report, cpu, "far");
}

void registers_report(GString *report)
{
    g_autoptr(json_object) cpus = qmp_query("x-query-exception-registers",
                                            NULL);

    for (size_t i = 0; i < json_length(cpus); i++) {
        report_cpu(report, json_object_array_get_idx(cpus, i));
    }
}
