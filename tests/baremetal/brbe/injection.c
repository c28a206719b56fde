/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Injection of records with BRB INJ, and saving and restoring the buffer. */
#include "trace/counters.h"
#include "trace/records.h"

#define SOURCE  0xffff800012345678ul
#define TARGET  0x0000aaaabbbbccccul
#define WHOLE   (INF_VALID | INF_EL(2) | INF_MPRED | INF_CC(0x1234))

static void inject(const Record *record)
{
    write_sysreg(BRBINFINJ_EL1, record->info);
    write_sysreg(BRBSRCINJ_EL1, record->source);
    write_sysreg(BRBTGTINJ_EL1, record->target);
    asm volatile("sys #1, c7, c2, #5; isb");
}

static void prohibit_and_invalidate(void)
{
    brbe_configure(&(Recording) { .mdcr_el3 = MDCR_SBRBE(3) });
    brbe_invalidate();
}

static void test_fields(void)
{
    static const struct {
        const char *name;
        uint64_t info;
        Record want;
    } cases[] = {
        { "a whole record", WHOLE, { WHOLE, SOURCE, TARGET } },
        { "a target alone has no source or MPRED", WHOLE & ~INF_SOURCE_VALID,
          { INF_TARGET_VALID | INF_EL(2) | INF_CC(0x1234), 0, TARGET } },
        { "a source alone has no target or EL", WHOLE & ~INF_TARGET_VALID,
          { INF_SOURCE_VALID | INF_MPRED | INF_CC(0x1234), SOURCE, 0 } },
        { "an unknown count reads as zero", WHOLE | INF_CCU,
          { INF_VALID | INF_EL(2) | INF_MPRED | INF_CCU, SOURCE, TARGET } },
        { "an exception has no MPRED", WHOLE | INF_TYPE(TYPE_IRQ),
          { (WHOLE & ~INF_MPRED) | INF_TYPE(TYPE_IRQ), SOURCE, TARGET } },
        { "reserved bits are dropped", ~0ul,
          { INF_VALID | INF_EL(3) | INF_TYPE(0x3f) | INF_CCU,
            SOURCE, TARGET } },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        prohibit_and_invalidate();
        inject(&(Record) { cases[i].info, SOURCE, TARGET });
        check(brbe_holds(&cases[i].want, 1), "%s", cases[i].name);
    }
    check_eq(read_sysreg(BRBINFINJ_EL1) | read_sysreg(BRBSRCINJ_EL1) |
             read_sysreg(BRBTGTINJ_EL1), 0, "INJ zeroes its registers");
}

static void test_choices(void)
{
    const Record record = { WHOLE, BIT(60) | 1, BIT(55) | 2 };

    prohibit_and_invalidate();
    write_sysreg(BRBINFINJ_EL1, 0);
    write_sysreg(BRBSRCINJ_EL1, record.source);
    write_sysreg(BRBTGTINJ_EL1, record.target);
    write_sysreg(BRBINFINJ_EL1, record.info);
    asm volatile("sys #1, c7, c2, #5; isb");
    check(brbe_holds(&record, 1),
          "addresses keep all 64 bits, and may be written first");
    inject(&(Record) { WHOLE & ~INF_VALID, SOURCE, TARGET });
    check(brbe_holds(&record, 1), "an invalid record is not injected");
    asm volatile("sys #1, c7, c2, #4, x1; isb");
    check(brbe_holds(NULL, 0), "a register operand is ignored");

    pmu_reset();
    counter_start(0, BRB_FILTRATE | EVERY_LEVEL, 0);
    write_sysreg(pmcr_el0, PMCR_E);
    inject(&record);
    check_eq(counter_read(0), 0, "BRB_FILTRATE leaves injected records out");
    pmu_reset();
}

static void test_every_count(void)
{
    uint64_t code;

    prohibit_and_invalidate();
    for (code = 0; code < 0x4000; code++) {
        inject(&(Record) { INF_VALID | INF_CC(code), SOURCE, TARGET });
        if (read_sysreg(S2_1_C8_C0_0) != (INF_VALID | INF_CC(code))) {
            break;
        }
    }
    check_eq(code, 0x4000, "every value of CC survives");
}

/* What a hypervisor or firmware does on a context switch. */
static void test_save_and_restore(void)
{
    Record saved[MAX_RECORDS];

    check(records_match(&(Probe) {
        .trace = ladder, .recording = &record_everything,
    }), "a full buffer");
    brbe_read_bank(0, saved);
    brbe_read_bank(1, saved + 32);
    brbe_invalidate();
    inject(&(Record) { WHOLE, SOURCE, TARGET });
    for (int i = brbe_size() - 1; i >= 0; i--) {
        inject(&saved[i]);
    }
    check(brbe_holds(saved, brbe_size()),
          "is restored oldest first, pushing older records out");
}

static void test_while_recording(void)
{
    const Record injected = { WHOLE, SOURCE, TARGET };
    uint64_t info = INF_VALID | INF_EL(top_el);
    uint64_t pc;

    brbe_configure(&record_everything);
    brbe_invalidate();
    write_sysreg(BRBINFINJ_EL1, injected.info);
    write_sysreg(BRBSRCINJ_EL1, injected.source);
    write_sysreg(BRBTGTINJ_EL1, injected.target);
    asm volatile("   adr %0, 0f\n"
                 "   msr " STRINGIFY(BRBFCR_EL1) ", %1\n"
                 "   isb\n"
                 "0: b 1f\n"
                 "1: sys #1, c7, c2, #5\n"
                 "   isb\n"
                 "   b 2f\n"
                 "2: b 3f\n"
                 "3: msr " STRINGIFY(BRBFCR_EL1) ", %2\n"
                 "   isb"
                 : "=&r"(pc) : "r"(BRBFCR_ALL), "r"(BRBFCR_PAUSED));
    check(brbe_holds((Record[]) {
        { info | INF_CC(1), pc + 16, pc + 20 },
        { info | INF_CCU, pc + 12, pc + 16 },
        injected,
        { info | INF_CCU, pc, pc + 4 },
    }, 4), "INJ works while recording, and the next count is unknown");
}

int main(void)
{
    test_fields();
    test_choices();
    test_every_count();
    test_save_and_restore();
    test_while_recording();
    return 0;
}
