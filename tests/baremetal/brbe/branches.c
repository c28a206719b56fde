/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of each branch instruction, the type filters, and the ring. */
#include "trace/records.h"

#define TCR_TBI0 BIT(37)

static bool trace_matches(const Step *trace, int el, uint64_t offset)
{
    return records_match(&(Probe) {
        .trace = trace, .el = el, .offset = offset,
        .recording = &record_everything,
    });
}

static void test_instructions(int el)
{
    for (const NamedTrace *t = portable_traces; t->name; t++) {
        /* The second run goes through blocks that are already chained. */
        check(trace_matches(t->steps, el, 0) && trace_matches(t->steps, el, 0),
              "%s", t->name);
    }
}

/* QEMU runs the same translation at every address of a page. */
static void test_aliases(int el, uint64_t offset)
{
    bool ok = true;

    for (const NamedTrace *t = portable_traces; t->name; t++) {
        ok = ok && trace_matches(t->steps, el, offset);
    }
    check(ok, "the same pages at another address, %lx further", offset);
}

static void test_filters(int el)
{
    Recording recording = record_everything;
    Probe probe = { .trace = every_type, .el = el, .recording = &recording };
    int setting;

    for (setting = 0; setting < 128; setting++) {
        recording.brbfcr = BITS(setting, 16);
        if (!records_match(&probe)) {
            break;
        }
    }
    check_eq(setting, 128, "every filter setting");
}

static void test_wrap_around(void)
{
    const Step *start = ladder;

    while (start->what && trace_matches(start, 0, 0)) {
        start++;
    }
    check(!start->what, "every fill of the ring, up to 142 records");
}

static void test_banks(void)
{
    Record records[32];
    uint64_t bits = 0;

    check(trace_matches(ladder, 0, 0), "a full ring");
    for (int bank = 2; bank < 4; bank++) {
        brbe_read_bank(bank, records);
        for (size_t i = 0; i < ARRAY_SIZE(records); i++) {
            bits |= records[i].info | records[i].source | records[i].target;
        }
    }
    check_eq(bits, 0, "the reserved banks read as zero");
    brbe_invalidate();
    check(brbe_holds(NULL, 0), "BRB IALL empties both banks");
}

/* One case in plain numbers, as a check on the rules of the other tests. */
static void test_layout(void)
{
    Recording recording = {
        .brbcr_el1 = 0x19, .brbcr_el2 = 0x18, .brbfcr = 0x420000,
        .mdcr_el3 = MDCR_SBRBE(1),
    };
    Probe probe = { .trace = long_block, .recording = &recording };
    uint64_t base = long_block->pc;
    Record want[] = {
        { 0x000200000003, base + 1612, base + 1620 },
        { 0x400000000823, base + 1600, base + 1608 },
    };

    check(probe_run(&probe, probe_plan(&probe)) && brbe_holds(want, 2),
          "the layout of a record");
}

int main(void)
{
    uint64_t alias = probe_alias(MAP_CODE);

    check_eq(read_sysreg(BRBIDR0_EL1), 0x5000 + arg_value("records", 64),
             "BRBIDR0_EL1");
    test_layout();
    test_wrap_around();
    test_banks();
    if (has_arg("records")) {
        return 0;
    }

    for (int el = 0; el <= top_el; el++) {
        check_context("EL%d", el);
        test_instructions(el);
        test_aliases(el, alias);
        if (el < 2) {
            test_aliases(el, HIGH_ALIAS);
        }
        test_filters(el);
    }
    check_context("EL1");
    modify_sysreg(tcr_el1, 0, TCR_TBI0);
    mmu_flush();
    check(trace_matches(tagged_targets, 1, 0), "targets lose their tags");
    return 0;
}
