/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs every kind of instruction with one event selected, for same-ops. */
#include "trace/counters.h"

static void run(const Step *trace)
{
    Probe probe = { .trace = trace, .pmcr = PMCR_E };

    check(probe_run(&probe, probe_plan(&probe)), "the trace runs");
}

int main(void)
{
    modify_sysreg(sctlr_el1, 0, SCTLR_CP15BEN);
    counter_start(0, arg_value("event", INST_RETIRED), 0);
    for (const NamedTrace *t = portable_traces; t->name; t++) {
        run(t->steps);
    }
    run(a32_and_t32);
    run(a32_ordering);
    run(tour_from_el1);
    return 0;
}
