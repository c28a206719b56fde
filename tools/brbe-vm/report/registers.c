/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Formats the reply to x-query-exception-registers. */
#include "report/registers.h"

#include <inttypes.h>

#include "base/qmp.h"
#include "report/places.h"
#include "report/syndrome.h"

static void report_address(GString *report, json_object *cpu, const char *name)
{
    uint64_t address = json_number(cpu, name);
    unsigned el = json_number(cpu, "el");
    g_auto(Place) place = place_find(address, el);
    g_autofree char *label = g_ascii_strup(name, -1);

    g_string_append_printf(report, "  %-3s 0x%016" PRIx64, label, address);
    if (place.symbol) {
        g_autofree char *text = place_describe_with_line(address, el);

        g_string_append_printf(report, " %s", text);
    }
    g_string_append_c(report, '\n');
}

static void report_cpu(GString *report, json_object *cpu)
{
    g_autofree char *syndrome = syndrome_describe(json_number(cpu, "esr"));

    g_string_append_printf(report, "brbe-vm: CPU %" PRIu64 " is ",
                           json_number(cpu, "cpu-index"));
    /*
     * PSCI also turns off the CPU that resets the machine. A nonzero LR shows
     * that such a CPU has run, and is worth reporting.
     */
    if (json_flag(cpu, "off") && !json_number(cpu, "lr")) {
        g_string_append(report, "off\n");
        return;
    }
    g_string_append_printf(report, "at EL%" PRIu64 ":\n",
                           json_number(cpu, "el"));
    report_address(report, cpu, "pc");
    report_address(report, cpu, "lr");
    report_address(report, cpu, "elr");
    g_string_append_printf(report, "  ESR 0x%016" PRIx64 " %s\n",
                           json_number(cpu, "esr"), syndrome);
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
