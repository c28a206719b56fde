/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The packets that D17.6.3 requires of a branch, whatever else is collected. */
#include "spe.h"

#define RAM     ((uint32_t *)0x40000000)
#define RET     0xd65f03c0

enum { WITH_PA = 1, WITH_TS = 2, WITH_CX1 = 4, WITH_CX2 = 8, WITH_ALL = 15 };

static void collect(unsigned with)
{
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | (with & WITH_PA ? PMSCR_PA : 0) |
                            (with & WITH_TS ? PMSCR_TS : 0) |
                            (with & WITH_CX1 ? PMSCR_CX : 0));
    if (have_el(2)) {
        write_sysreg(PMSCR_EL2, PMSCR_PA | (with & WITH_CX2 ? PMSCR_CX : 0));
    }
}

/*
 * Checks the record of the @n-th instruction that guarded_call runs: a branch
 * from word @from to word @to, which is itself a branch's target.
 */
static void check_guarded(const char *name, unsigned with, int n, int from,
                          int to)
{
    bool has_no_room = has_arg("migrated") && with == WITH_ALL;
    const Record *record;

    check_context("%s, collecting %x", name, with);
    write_sysreg(GCSPR_EL0, DATA + 512);
    record = sample_nth(0, guarded_call, n);
    check_eq(record->previous_target,
             has_no_room ? ABSENT : code_address(&guarded_call[from], 0),
             "the previous target");
    check(record->pc == code_address(&guarded_call[from], 0) &&
          record->target == code_address(&guarded_call[to], 0) &&
          record->data_va == (uint64_t)DATA + 504, "the other addresses");
    check_eq((record->data_pa != ABSENT) * WITH_PA |
             (record->timestamp != ABSENT) * WITH_TS |
             (record->context_el1 != ABSENT) * WITH_CX1 |
             (record->context_el2 != ABSENT) * WITH_CX2, with,
             "the packets that were asked for");
}

static void test_longest_records(void)
{
    spe_reset();
    mmu_map(DATA, data_page, MAP_PRIVILEGED);
    gcs_enable_at_el0(GCSCR_PCRSEL | GCSCR_RVCHKEN);
    for (unsigned with = 0; with < (have_el(2) ? 16 : 8); with++) {
        collect(with);
        check_guarded("a call", with, 2, 1, 3);
        check_guarded("a return", with, 3, 3, 2);
    }
}

/* For a moment, map RAM in place of the devices in the first GiB. */
static void test_branch_to_zero(void)
{
    uint64_t *root, devices;
    const Record *record;

    check_context("after a branch to address 0");
    spe_reset();
    root = (uint64_t *)read_sysreg(ttbr0_el1);
    devices = root[0];
    *RAM = RET;
    asm volatile("dc cvau, %0; dsb sy; ic iallu" : : "r"(RAM) : "memory");
    /* A block, with its access flag set */
    root[0] = (uint64_t)RAM | 1 | BIT(10) | MAP_CODE;
    mmu_flush();
    record = sample_nth(0, jump_to_zero, 2);
    root[0] = devices;
    mmu_flush();
    check_eq(record->pc, code_address(NULL, 0), "the return is sampled");
    check_eq(record->previous_target, code_address(NULL, 0),
             "the previous target");
}

int main(void)
{
    if (has_arg("migrated")) {
        check_eq(largest_record(), 64, "MaxSize is what the stream held");
    }
    test_longest_records();
    test_branch_to_zero();
    return 0;
}
