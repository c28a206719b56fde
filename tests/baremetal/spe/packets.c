/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a record says about its instruction. */
#include "spe.h"

#define TCR_TBI0        BIT(37)
#define CNTHCTL_ECV     BIT(12)
#define VIRTUAL_OFFSET  BIT(40)
#define PHYSICAL_OFFSET BIT(44)

/* D18.2.6: with no speculative samples, "retired" always reads as 1. */
#define EXCEPTION_EVENTS (EVENT_EXCEPTION | EVENT_RETIRED)

enum { VIRTUAL = 0, PHYSICAL = 1, OFFSET_PHYSICAL = 3 };

static void check_record(const Record *got, const Record *want,
                         const char *name)
{
    const uint64_t *got_fields = (const uint64_t *)got;
    const uint64_t *want_fields = (const uint64_t *)want;
    bool same = true;

    for (size_t i = 0; i < sizeof(Record) / sizeof(uint64_t); i++) {
        if (got_fields[i] != want_fields[i]) {
            print("# field %lu of Record is %lx, not %lx\n", i, got_fields[i],
                  want_fields[i]);
            same = false;
        }
    }
    check(same, "%s", name);
}

static Record plain_record(const uint32_t *insn, int el, uint64_t events)
{
    Record record;

    memset(&record, 0xff, sizeof(record));
    record.pc = code_address(insn, el);
    record.class = CLASS_OTHER;
    record.subclass = 0;
    record.events = events;
    record.total_latency = 1;
    record.issue_latency = 0;
    return record;
}

static uint64_t data_pa(uint64_t offset)
{
    return ((uint64_t)data_page + offset) | ADDRESS_NS;
}

static void test_operations(void)
{
    check_context("operation");
    spe_reset();
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_PA);
    for (const Operation *op = operations; op->name; op++) {
        Record want = plain_record(&op->code[4], 0, op->events);

        want.class = op->class;
        want.subclass = op->subclass;
        if (op->class == CLASS_MEMORY) {
            want.data_va = (uint64_t)DATA + op->where;
            want.data_pa = data_pa(op->where);
        } else if (op->class == CLASS_BRANCH) {
            want.target = want.pc + op->where;
        }
        check_record(sample_nth(0, op->code, 5), &want, op->name);
    }
}

static void test_addresses(void)
{
    const Record *record;

    check_context("address");
    spe_reset();
    check_eq(sample_nth(0, load, 1)->data_pa, ABSENT, "no PA unless asked for");

    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_PA);
    modify_sysreg(tcr_el1, 0, TCR_TBI0);
    mmu_flush();
    record = sample_nth(0, tagged_load, 2);
    check_eq(record->data_va, (uint64_t)DATA + 24 + BITS(0x3c, 56), "a tag");
    check_eq(record->data_pa & ADDRESS_MASK, (uint64_t)data_page + 24,
             "and its PA");
    check_eq(sample_nth(0, moved_by(load, HIGH_ALIAS), 1)->pc,
             code_address(moved_by(load, HIGH_ALIAS), 0), "a high PC");

    check_eq(sample_nth(0, two_branches, 3)->previous_target,
             code_address(&two_branches[2], 0),
             "the previous target is a taken branch's");
    check_eq(sample_nth(0, two_branches, 1)->previous_target, ABSENT,
             "and is not kept over code that is not sampled");

    modify_sysreg(sctlr_el1, 0, SCTLR_ENDA);
    check_eq(sample_nth(0, signed_load, 2)->data_va, (uint64_t)DATA + 24,
             "LDRAA's has no PAC");

    if (have_el(2)) {
        write_sysreg(PMSCR_EL1, PMSCR_EXSPE | PMSCR_PA);
        check_eq(sample_nth(1, unprivileged_load, 2)->data_pa, data_pa(24),
                 "the PA of LDTR under PAN");
        write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_PA);
        write_sysreg(PMSCR_EL2, 0);
        check_eq(sample_nth(0, load, 1)->data_pa, ABSENT, "EL2 can hide PAs");
    }
}

static void test_exceptions(void)
{
    Record want;

    check_context("exception");
    spe_reset();
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_PA);
    want = plain_record(&faulting_store[1], 0, EXCEPTION_EVENTS);
    want.class = CLASS_MEMORY;
    want.subclass = 1;
    want.data_va = (uint64_t)DATA + PAGE_SIZE;
    check_record(sample_nth(0, faulting_store, 2), &want, "a store's fault");

    want = plain_record(&undefined[1], 0, EXCEPTION_EVENTS);
    check_record(sample_nth(0, undefined, 2), &want, "UDF");
    want = plain_record(&system_call[1], 0, EXCEPTION_EVENTS);
    check_record(sample_nth(0, system_call, 2), &want, "SVC");
    want = plain_record(&bad_return[1], 0, EXCEPTION_EVENTS);
    check_record(sample_nth(0, bad_return, 2), &want,
                 "a branch that faults is no branch");

    want = plain_record(&jump_to_nothing[1], 0, EVENT_RETIRED);
    want.class = CLASS_BRANCH;
    want.subclass = 2;
    want.target = code_address(DATA + PAGE_SIZE, 0);
    check_record(sample_nth(0, jump_to_nothing, 2), &want,
                 "a fault at its target is not the branch's");
    check_eq(sample_nth(0, faulting_store, 3)->pc, ABSENT,
             "nothing after a fault is sampled");
}

/* Only EL1 is sampled, and a record tells nothing of an EL that is not. */
static void test_exception_return(int to_el)
{
    Record want = plain_record(&exception_return[3], 1, EVENT_RETIRED);

    want.class = CLASS_BRANCH;
    want.subclass = 2;
    want.target = to_el ? code_address(&exception_return[5], 1) : ABSENT;

    check_context("ERET to EL%d", to_el);
    spe_reset();
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
    spe_set_interval(4, NEVER);
    run_workload(1, exception_return, spsr_for(to_el));
    check_eq(spe_collect(), 1, "is sampled");
    check_record(records, &want, "as an indirect branch");
    if (to_el) {
        spe_set_interval(6, NEVER);
        spe_set_buffer(buffer, buffer + BUFFER_SIZE);
        run_workload(1, branch_and_return, spsr_for(to_el));
        check(spe_collect() == 1 && records[0].previous_target == ABSENT,
              "no older target is the previous one after it");
    }
}

static void test_contexts(void)
{
    check_context("context");
    spe_reset();
    write_sysreg(contextidr_el1, 0x89abcdef);
    if (have_el(2)) {
        write_sysreg(contextidr_el2, 0x12345678);
    }
    for (int cx = 0; cx < (have_el(2) ? 4 : 2); cx++) {
        const Record *record;

        write_sysreg(PMSCR_EL1, PMSCR_E0SPE | (cx & 1 ? PMSCR_CX : 0));
        if (have_el(2)) {
            write_sysreg(PMSCR_EL2, cx & 2 ? PMSCR_CX : 0);
        }
        record = sample_nth(0, load, 1);
        check(record->context_el1 == (cx & 1 ? 0x89abcdef : ABSENT) &&
              record->context_el2 == (cx & 2 ? 0x12345678 : ABSENT),
              "CX is %d at EL1 and %d at EL2", cx & 1, cx >> 1);
    }
}

/* For the highest level, which sees the physical count. */
static bool timestamp_lags_by(uint64_t offset)
{
    uint64_t before = read_sysreg(cntpct_el0);
    uint64_t timestamp = sample_nth(0, load, 1)->timestamp;

    return timestamp != ABSENT &&
           timestamp + offset - before <= read_sysreg(cntpct_el0) - before;
}

static void test_time_sources(void)
{
    static const struct {
        int owner, pct_el2, pct_el1;
        uint64_t offset;
    } cases[] = {
        { 1, PHYSICAL, VIRTUAL, VIRTUAL_OFFSET },
        { 1, PHYSICAL, PHYSICAL, 0 },
        { 1, PHYSICAL, OFFSET_PHYSICAL, PHYSICAL_OFFSET },
        { 1, VIRTUAL, PHYSICAL, VIRTUAL_OFFSET },
        { 1, VIRTUAL, OFFSET_PHYSICAL, VIRTUAL_OFFSET },
        { 1, OFFSET_PHYSICAL, VIRTUAL, VIRTUAL_OFFSET },
        { 1, OFFSET_PHYSICAL, PHYSICAL, PHYSICAL_OFFSET },
        { 2, VIRTUAL, PHYSICAL, VIRTUAL_OFFSET },
        { 2, PHYSICAL, VIRTUAL, 0 },
        { 2, OFFSET_PHYSICAL, VIRTUAL, PHYSICAL_OFFSET },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        int owner = cases[i].owner;

        spe_reset();
        write_sysreg(cntvoff_el2, VIRTUAL_OFFSET);
        write_sysreg(CNTPOFF_EL2, PHYSICAL_OFFSET);
        modify_sysreg(cnthctl_el2, 0, CNTHCTL_ECV);
        modify_sysreg(mdcr_el2, owner == 2 ? MDCR_E2PB(3) : 0, 0);
        write_sysreg(PMSCR_EL2, PMSCR_PCT(cases[i].pct_el2) |
                     PMSCR_TS * (owner == 2));
        write_sysreg(PMSCR_EL1, PMSCR_PCT(cases[i].pct_el1) | PMSCR_E0SPE |
                     PMSCR_TS * (owner == 1));
        check(timestamp_lags_by(cases[i].offset),
              "EL%d owns, PCT is %d at EL2 and %d at EL1", owner,
              cases[i].pct_el2, cases[i].pct_el1);
    }

    write_sysreg(PMSCR_EL2, 0);
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_TS);
    check_eq(sample_nth(0, load, 1)->timestamp, ABSENT, "only the owner's TS");

    if (top_el == 2) {
        set_host_mode(HCR_E2H | HCR_TGE);
        write_sysreg(PMSCR_EL2, PMSCR_E0SPE | PMSCR_TS | PMSCR_PCT(VIRTUAL));
        check(timestamp_lags_by(0), "a host's virtual time has no offset");
    }
}

static void test_timestamps(void)
{
    check_context("timestamp");
    spe_reset();
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_TS);
    check(timestamp_lags_by(0), "is the generic timer's count");
    if (have_el(2)) {
        test_time_sources();
        return;
    }
    for (int pct = 0; pct < 4; pct++) {
        write_sysreg(PMSCR_EL1, PMSCR_PCT(pct));
        check_eq(read_sysreg(PMSCR_EL1), PMSCR_PCT(PHYSICAL),
                 "without EL2, PCT ignores a write of %d", pct);
    }
}

void test_packets(void)
{
    test_operations();
    test_addresses();
    test_exceptions();
    if (top_el > 1) {
        test_exception_return(1);
        test_exception_return(0);
    }
    test_contexts();
    test_timestamps();
}
