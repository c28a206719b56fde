/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Counts at EL0 stay exact while a kernel keeps stepping in. */
#include "trace/counters.h"
#include "loops.h"
#include "mmio.h"

#define MDSCR_SS    BIT(0)
#define PAGES       200
#define TICKS       50
#define PERIOD      997
#define ROUNDS      20000

static const unsigned counted[] = {
    INST_RETIRED, BR_RETIRED, LD_RETIRED, ST_RETIRED, EXC_TAKEN,
};

static uint64_t interruptions, mistakes, shared[2];
static Path *stepped;

static void start(Handler *handler)
{
    pmu_reset();
    for (size_t i = 0; i < ARRAY_SIZE(counted); i++) {
        counter_start(i, counted[i] | ONLY_EL0, 0);
    }
    interruptions = mistakes = 0;
    set_handler(1, handler);
    write_sysreg(pmcr_el0, PMCR_E);
}

/* Checks the counts, allowing for the routine's RET and the runtime's SVC. */
static void check_counts(uint64_t instructions, uint64_t branches,
                         uint64_t loads, uint64_t stores)
{
    check_eq(counter_read(0), instructions + 2, "instructions");
    check_eq(counter_read(1), branches + 1, "branches");
    check_eq(counter_read(2), loads, "loads");
    check_eq(counter_read(3), stores, "stores");
    check_eq(counter_read(4), interruptions + 1, "exceptions");
}

static void test_undisturbed(void)
{
    check_context("a plain loop");
    start(NULL);
    run_at(0, spin, 1000000);
    check_counts(2000000, 1000000, 0, 0);
}

/* Grants reading on the first fault, and writing on the second. */
static void on_page_fault(Frame *frame)
{
    static char page[PAGE_SIZE] PAGE_ALIGNED;

    mmu_map((void *)(frame->far & -PAGE_SIZE), page,
            interruptions++ % 2 ? MAP_DATA : MAP_CODE);
}

static void test_page_faults(void)
{
    check_context("page faults");
    start(on_page_fault);
    catch_with(spsr_for(0), touch_pages,
               (uint64_t[4]) { (uint64_t)WINDOW(0), PAGES });
    check_eq(interruptions, 2 * PAGES, "each page faults twice");
    check_counts(8 * PAGES, PAGES, PAGES, PAGES);
}

static void on_tick(Frame *frame)
{
    write_sysreg(cntv_tval_el0, read_sysreg(cntfrq_el0) / 20000 + 1);
    if (++interruptions == TICKS) {
        write_sysreg(cntv_ctl_el0, 0);
        shared[0] = 1;
    }
}

static void test_timer(void)
{
    check_context("timer interrupts");
    start(on_tick);
    gic_enable(INTID_VTIMER, AS_IRQ);
    write_sysreg(cntv_tval_el0, 0);
    write_sysreg(cntv_ctl_el0, 1);
    catch_with(0, spin_until, (uint64_t[4]) { (uint64_t)shared });
    gic_disable(INTID_VTIMER);
    check_counts(1 + 6 * shared[1], shared[1], shared[1], shared[1]);
}

/* As perf samples: re-arms the counter, and expects the next instruction. */
static void on_overflow(Frame *frame)
{
    uint64_t retired = ++interruptions * PERIOD;

    mistakes += frame->elr != (uint64_t)spin + retired % 2 * 4 ||
                counter_read(0) != retired;
    counter_start(5, CPU_CYCLES | ONLY_EL0, overflow_after(PERIOD));
    write_sysreg(pmovsclr_el0, BIT(5));
}

static void test_sampling(void)
{
    check_context("sampling");
    start(on_overflow);
    counter_start(5, CPU_CYCLES | ONLY_EL0, overflow_after(PERIOD));
    write_sysreg(pmintenset_el1, BIT(5));
    gic_enable(INTID_PMU, AS_IRQ);
    catch_with(0, spin, (uint64_t[4]) { ROUNDS });
    gic_disable(INTID_PMU);
    check_eq(interruptions, 2 * ROUNDS / PERIOD, "a sample for each period");
    check_eq(mistakes, 0, "each at its instruction");
    check_counts(2 * ROUNDS, ROUNDS, 0, 0);
}

static void on_step(Frame *frame)
{
    const Step *done = &stepped->steps[ENTRY_STEPS + interruptions];
    static uint64_t want[4];
    Step counts = *done;

    if (frame_ec(frame) != EC_STEP_LOWER) {
        run_abandon(frame);
    }
    mistakes += frame->elr != done[1].pc;
    if (done->what & EXCLUSIVE) {
        counts.what &= ~STORES;
    }
    for (size_t i = 0; i < ARRAY_SIZE(want); i++) {
        want[i] = (interruptions ? want[i] : 0) +
                  step_events(&counts, counted[i]);
        mistakes += counter_read(i) != want[i];
    }
    interruptions++;
    frame->spsr |= SPSR_SS;
}

static void test_stepping(const char *name, const Step *trace, uint64_t spsr)
{
    static char data[2 * PAGE_SIZE] PAGE_ALIGNED;
    const Frame *end;

    stepped = probe_plan(&(Probe) { .trace = trace });
    start(on_step);
    write_sysreg(mdscr_el1, MDSCR_SS);
    end = catch_with(spsr | SPSR_SS, (void *)trace->pc,
                     (uint64_t[4]) { (uint64_t)data, UNMAPPED, UART_BASE });
    write_sysreg(mdscr_el1, 0);
    check(end->elr == stepped->steps[stepped->length - 1].pc &&
          interruptions && !mistakes, "%s", name);
}

int main(void)
{
    gic_init();
    test_undisturbed();
    test_page_faults();
    test_timer();
    test_sampling();
    check_context("single-step");
    for (const NamedTrace *t = portable_traces; t->name; t++) {
        test_stepping(t->name, t->steps, 0);
    }
    test_stepping("A32, T32 and IT blocks", a32_and_t32, SPSR_AARCH32);
    return 0;
}
