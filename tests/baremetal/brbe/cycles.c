/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A record's cycle count: its encoding, and when it is unknown. */
#include "trace/records.h"
#include "control-traces.h"

static const NamedTrace control_changes[] = {
    { "pausing makes the next count unknown", pausing },
    { "so does prohibiting the running level", disabling },
    { "so does turning CC on", toggling_cc },
    { "so does BRB IALL", invalidating },
    { "MPRED applies when a record is made", toggling_mpred },
    { "the count runs on across filtered branches", refiltering },
    { "and across other writes and reads", rewriting },
};

static const struct {
    uint64_t cycles, code;
} encodings[] = {
    { 4, 0x004 }, { 5, 0x005 }, { 255, 0x0ff }, { 256, 0x100 },
    { 257, 0x101 }, { 511, 0x1ff }, { 512, 0x200 }, { 513, 0x200 },
    { 514, 0x201 }, { 1023, 0x2ff }, { 1024, 0x300 }, { 1027, 0x300 },
    { 1028, 0x301 }, { 65535, 0x8ff }, { 65536, 0x900 }, { 100000, 0x986 },
    { 0xfffff, 0xcff }, { 0x100000, 0x3fff }, { 0x100001, 0x3fff },
    { 0x300000, 0x3fff },
};

static uint64_t count_field_after(uint64_t cycles)
{
    brbe_configure(&(Recording) {
        .brbcr_el1 = BRBCR_E0BRE | BRBCR_CC, .brbcr_el2 = BRBCR_CC,
        .mdcr_el3 = MDCR_SBRBE(3),
    });
    write_sysreg(BRBFCR_EL1, BRBFCR_DIRECT);
    run_at(0, branches_apart, cycles);
    return brbe_newest().info >> 32;
}

/* Without the exact PMU, cycles are host time, so no record has a count. */
static void test_inexact(void)
{
    Probe probe = { .trace = every_type, .recording = &record_everything };
    Recording without_cc = record_everything;
    Path *path = probe_plan(&probe);

    without_cc.brbcr_el1 &= ~BRBCR_CC;
    check(probe_run(&probe, path) &&
          brbe_holds_path(path, path->length, &without_cc),
          "without the exact PMU every count is unknown");
}

int main(void)
{
    if (has_arg("inexact")) {
        test_inexact();
        return 0;
    }
    if (has_arg("long")) {
        check_eq(count_field_after(BIT(32) + 4), 0x3fff,
                 "2^32 + 4 cycles still saturate");
        return 0;
    }
    for (size_t i = 0; i < ARRAY_SIZE(control_changes); i++) {
        check(records_match(&(Probe) {
            .trace = control_changes[i].steps, .recording = &record_everything,
        }), "%s", control_changes[i].name);
    }
    for (size_t i = 0; i < ARRAY_SIZE(encodings); i++) {
        check_eq(count_field_after(encodings[i].cycles), encodings[i].code,
                 "%lu cycles", encodings[i].cycles);
    }
    return 0;
}
