/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Tests QEMU as firmware. Loaded as a Linux image on a board with EL3, this
 * program starts below EL3 and depends on QEMU to have enabled BRBE for it.
 */
#include "trace/records.h"
#include "firmware-calls.h"
#include "psci.h"

#define AFFINITY_OFF 1

typedef struct Report {
    uint64_t brbcr, brbfcr, info, source, cycles;
} Report;

static void test_call(const char *name, const Step *trace)
{
    for (int el = 1; el <= top_el; el++) {
        check(records_match(&(Probe) {
            .trace = trace, .el = el, .recording = &record_everything,
        }), "%s from EL%d leaves no record", name, el);
    }
}

static void test_power_cycle(void)
{
    Report reports[2];
    const Report *fresh = &reports[0], *used = &reports[1];

    memset(reports, 0xff, sizeof(reports));
    check_eq(psci(PSCI_CPU_ON, 1, second_cpu, reports), 0, "CPU_ON succeeds");
    /*
     * CPU 1 may still read as off before it starts. With -icount, it runs only
     * when CPU 0 yields.
     */
    while (used->cycles == UINT64_MAX ||
           psci(PSCI_AFFINITY_INFO, 1, NULL, NULL) != AFFINITY_OFF) {
        asm volatile("yield" : : : "memory");
    }
    check_eq(fresh->brbcr | fresh->brbfcr | fresh->info | fresh->source |
             fresh->cycles, 0, "the CPU starts with nothing");
    check_eq(used->info, INF_VALID | INF_EL(top_el) | INF_CCU, "it records");
    check_eq(used->source, (uint64_t)second_cpu_branch, "its own branch");
    check_eq(used->cycles, 10, "it counts its own instructions");
}

int main(void)
{
    Probe probe = { .trace = every_type, .recording = &record_everything };
    Path *path;

    check_eq(!!(read_sysreg(id_aa64pfr0_el1) & BITS(0xf, 12)),
             has_arg("below-el3"), "EL3 is there or not, as intended");
    test_call("PSCI", top_el == 2 ? psci_by_smc : psci_by_hvc);
    test_call("semihosting", semihosting_call);

    path = probe_plan(&probe);
    check(probe_run(&probe, path), "the first CPU records");
    for (int life = 1; life <= 2; life++) {
        check_context("second CPU, life %d", life);
        test_power_cycle();
    }
    check_context("first CPU");
    check(brbe_holds_path(path, path->length, &record_everything),
          "its records are untouched");
    return 0;
}
