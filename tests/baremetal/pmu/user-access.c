/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What EL0 and a guest see of each counter: PMUACR, UEN and the F0 bits. */
#include "v3p9.h"

#define THREE_BITS (BIT(1) | PMU_CYCLE_BIT | PMU_INSN_BIT)

#define ACCESSORS(name, reg)                                                \
    static uint64_t get_##name(uint64_t unused)                             \
    {                                                                       \
        return read_sysreg(reg);                                            \
    }                                                                       \
    static void set_##name(uint64_t value)                                  \
    {                                                                       \
        write_sysreg(reg, value);                                           \
    }

ACCESSORS(events, pmevcntr1_el0)
ACCESSORS(event_type, pmevtyper1_el0)
ACCESSORS(cycles, pmccntr_el0)
ACCESSORS(cycle_filter, pmccfiltr_el0)
ACCESSORS(insns, PMICNTR_EL0)
ACCESSORS(insn_filter, PMICFILTR_EL0)
ACCESSORS(enables, pmcntenset_el0)
ACCESSORS(flags, pmovsset_el0)
ACCESSORS(grants, PMUACR_EL1)

static void zero(uint64_t counters)
{
    write_sysreg(PMZR_EL0, counters);
}

static void increment(uint64_t counters)
{
    write_sysreg(pmswinc_el0, counters);
}

typedef struct Accessors {
    uint64_t (*get)(uint64_t unused);
    void (*set)(uint64_t value);
} Accessors;

#define OF(name) { get_##name, set_##name }

static const struct {
    const char *name;
    uint64_t bit, read_only;
    Accessors count, type;
} counters[] = {
    { "counter 1", BIT(1), PMUSERENR_ER, OF(events), OF(event_type) },
    { "cycles", PMU_CYCLE_BIT, PMUSERENR_CR, OF(cycles), OF(cycle_filter) },
    { "instructions", PMU_INSN_BIT, PMUSERENR_IR, OF(insns), OF(insn_filter) },
};

static void check_register(const Accessors *reg, const char *name,
                           bool readable, bool writable)
{
    uint64_t before;

    reg->set(PMEVTYPER_P);
    before = reg->get(0);
    check_eq(run_at(0, reg->get, 0), readable ? before : 0, "read of its %s",
             name);
    run_at(0, reg->set, PMEVTYPER_U);
    check_eq(reg->get(0) != before, writable, "write to its %s", name);
}

/* Table D13-12 */
static void test_grant(size_t i, bool granted, bool read_only)
{
    uint64_t bit = counters[i].bit;
    bool writable = granted && !read_only;
    bool bit_shows = granted && !(read_only && bit == PMU_INSN_BIT);

    check_context("%s, PMUACR %d, read-only %d", counters[i].name, granted,
                  read_only);
    fresh_pmu();
    write_sysreg(PMUACR_EL1, granted ? bit : ~bit);
    write_sysreg(pmuserenr_el0, PMUSERENR_UEN | PMUSERENR_EN |
                                (read_only ? counters[i].read_only : 0));
    check_register(&counters[i].type, "type", granted, writable);
    check_register(&counters[i].count, "count", granted, writable);
    run_at(0, zero, bit);
    check_eq(!counters[i].count.get(0), writable, "PMZR");

    run_at(0, set_enables, bit);
    run_at(0, set_flags, bit);
    check(get_enables(0) == (writable ? bit : 0) &&
          get_flags(0) == get_enables(0), "writes to its bits");
    set_enables(bit);
    check_eq(run_at(0, get_enables, 0), bit_shows ? bit : 0, "read of its bit");
}

static void test_increment(void)
{
    check_context("PMSWINC");
    for (int sw = 0; sw < 2; sw++) {
        fresh_pmu();
        counter_start(0, SW_INCR, 0);
        counter_start(1, SW_INCR, 0);
        write_sysreg(PMUACR_EL1, BIT(1));
        write_sysreg(pmuserenr_el0, PMUSERENR_UEN | PMUSERENR_ER |
                                    (sw ? PMUSERENR_SW : 0));
        write_sysreg(pmcr_el0, PMCR_E);
        run_at(0, increment, 3);
        check(counter_read(0) == (uint64_t)sw && counter_read(1) == 1,
              "with SW %d, %s PMUACR", sw, sw ? "ignores" : "obeys");
    }
}

/* Whether @el can read, set and zero the instruction counter by its bit */
static void check_insn_bit(int el, bool reads, bool sets, bool zeroes)
{
    uint64_t others = THREE_BITS & ~PMU_INSN_BIT;

    set_insns(7);
    run_at(el, zero, PMU_INSN_BIT);
    check_eq(!get_insns(0), zeroes, "PMZR.F0");
    run_at(el, set_enables, THREE_BITS);
    check_eq(get_enables(0), sets ? THREE_BITS : others, "a write of F0");
    set_enables(THREE_BITS);
    check_eq(run_at(el, get_enables, 0), reads ? THREE_BITS : others,
             "a read of F0");
    fresh_pmu();
}

static void test_hidden_by_el2(void)
{
    check_context("nPMICFILTR for reads");
    modify_sysreg(HDFGRTR2_EL2, FGT2_PMICFILTR, 0);
    check_insn_bit(1, false, true, true);
    check_context("nPMICFILTR for writes");
    modify_sysreg(HDFGWTR2_EL2, FGT2_PMICFILTR, 0);
    check_insn_bit(1, true, false, true);
    check_context("nPMICNTR for writes");
    modify_sysreg(HDFGWTR2_EL2, FGT2_PMICNTR, 0);
    check_insn_bit(1, true, true, false);

    check_context("HPMN = 1");
    modify_sysreg(mdcr_el2, MDCR_HPMN_MASK, 1);
    set_grants(BIT(2));
    run_at(1, set_grants, BIT(0) | THREE_BITS);
    check_eq(get_grants(0), BIT(0) | BIT(2) | PMU_CYCLE_BIT | PMU_INSN_BIT,
             "keeps EL1 from the upper bits of PMUACR");
    set_events(7);
    run_at(1, zero, BIT(1));
    check_eq(get_events(0), 7, "and of PMZR");
}

/* As under an nVHE host, whose tasks run with neither E2H nor TGE */
static void test_pmzr_trap(void)
{
    for (int allowed = 0; allowed < 2; allowed++) {
        const Frame *frame;

        check_context("EL0's write to PMZR with nPMZR %d", allowed);
        fresh_pmu();
        modify_sysreg(HDFGWTR2_EL2, allowed ? 0 : FGT2_PMZR, 0);
        write_sysreg(PMUACR_EL1, BIT(1));
        write_sysreg(pmuserenr_el0, PMUSERENR_UEN);
        set_events(7);
        frame = catch_at(0, zero, BIT(1));
        if (allowed) {
            check(!frame && !get_events(0), "zeroes the counter");
        } else {
            check(frame && frame->el == 2 && frame_ec(frame) == EC_SYSREG &&
                  get_events(0) == 7, "traps to EL2");
        }
    }
}

void test_user_access(void)
{
    for (size_t i = 0; i < 4 * ARRAY_SIZE(counters); i++) {
        test_grant(i / 4, i & 1, i & 2);
    }
    test_increment();

    check_context("EL0 with EN alone");
    fresh_pmu();
    write_sysreg(PMUACR_EL1, UINT64_MAX);
    check_insn_bit(0, false, false, false);
    if (have_el(3)) {
        check_context("EnPM2 = 0");
        modify_sysreg(mdcr_el3, MDCR_ENPM2, 0);
        check_insn_bit(1, false, false, false);
    }
    if (have_el(2)) {
        test_hidden_by_el2();
        test_pmzr_trap();
    }
}
