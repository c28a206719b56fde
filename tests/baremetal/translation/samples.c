/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Fixed cases of TLB maintenance: regressions, which must not depend on a seed,
 * and cases that the oracle cannot draw. Each loads through a mapping, changes
 * it with the maintenance that is due, and loads again.
 */
#include "log.h"
#include "probe.h"
#include "tlbi.h"
#include "turns.h"

#define BLOCK_SIZE  0x200000ul
#define BLOCK_LEVEL 2
#define USER_DATA   (DESC_EL0 | DESC_AF | DESC_PXN)
#define TCR_TG0_64K BIT(14)

static const Format *const format = &scenario.stage1[LOWER];
static const Tlbi by_address = { .type = TLBI_VA, .el = 1 };
static const Tlbi by_range = { .type = TLBI_VA, .el = 1, .is_range = true };

static uint64_t next_frame = ARENA_START;

static void enter(Cpu *cpu, void *unused)
{
    *cpu = (Cpu) {
        .index = cpu->index, .tbi[LOWER] = true, .world = scenario.worlds,
        /* QEMU empties a small TLB for any TLBI, which would hide a fault. */
        .tlb_size = 4096,
    };
    cpu_enter_scenario(cpu);
}

static void leave(Cpu *cpu, void *unused)
{
    cpu_leave_scenario(cpu);
}

/* As under Linux: 4 KiB pages, a global kernel and a process in each space */
static void begin(const char *name, bool fng)
{
    const Format usual = {
        .page_shift = 12, .input_bits = 48, .has_el0 = true,
    };

    check_context("%s", name);
    log_clear();
    on_each_cpu(leave, NULL);
    scenario = (Scenario) {
        .stage1 = { usual, usual }, .is_shared[UPPER] = true,
        .asids = { 0, 1, 2 }, .stub_address = -GIB, .stub_is_global = true,
        .world_count = 1,
    };
    scenario.stage1[LOWER].fng = fng;
    scenario.stage1[UPPER].is_upper = true;
    scenario_build();
    on_each_cpu(enter, NULL);
}

static void map(unsigned space, uint64_t address, int level, uint64_t rights)
{
    next_frame += BLOCK_SIZE;
    tree_map(stage1_tree(scenario.worlds, LOWER, space), address, level,
             next_frame, rights);
}

static void expect(const Cpu *cpu, Access access, Verdict verdict)
{
    if (!check_eq(probe(cpu, access), verdict, "CPU %u %s", cpu->index,
                  verdict == REACHED ? "reaches what is mapped" : "faults")) {
        log_print();
    }
}

/* Loads with LDTR, whose TLB in QEMU holds nothing else. */
static void load(Cpu *cpu, void *address)
{
    expect(cpu, (Access) { (uint64_t)address, LOAD, AS_IF_EL0 }, REACHED);
}

/* CPU 0 runs the TLBI. */
static void remap_with(Cpu *loader, uint64_t pointer, int level, Tlbi tlbi,
                       uint64_t operand)
{
    uint64_t address = with_tag(pointer, 0);

    map(0, address, level, USER_DATA | DESC_NG);
    on_cpu(loader, load, (void *)pointer);
    *tree_find(current_tree(loader, address), address, level).slot = 0;
    tlbi_run(cpus, tlbi, 1, operand);
    map(0, address, level, USER_DATA | DESC_NG);
    on_cpu(loader, load, (void *)pointer);
}

static void test_long_ranges(void)
{
    begin("a range of 4 GiB", false);
    remap_with(cpus, 9 * GIB, LAST_LEVEL, by_range,
               range_operand(format, (Range) { 8 * GIB, 3, 15 }, NO_HINT));
    begin("a longer one from address 0", false);
    remap_with(cpus, 3 * GIB, LAST_LEVEL, by_range,
               range_operand(format, (Range) { 0, 3, 16 }, NO_HINT));
}

static void test_forced_non_global(void)
{
    begin("two ASIDs under FNG0", true);
    map(0, GIB, LAST_LEVEL, USER_DATA);
    map(1, GIB, LAST_LEVEL, USER_DATA);
    for (unsigned i = 0; i < 4; i++) {
        cpus->space[LOWER] = cpus->space[UPPER] = i % 2;
        cpu_switch(cpus);
        load(cpus, (void *)GIB);
    }
}

static void test_blocks(void)
{
    const Range leaving = { GIB + BLOCK_SIZE - PAGE_SIZE, 0, 0 };
    const Range entering = { GIB - PAGE_SIZE, 0, 0 };

    begin("a range that leaves a block", false);
    remap_with(cpus, GIB, BLOCK_LEVEL, by_range,
               range_operand(format, leaving, NO_HINT));
    begin("a range that enters a block", false);
    remap_with(cpus, GIB + PAGE_SIZE, BLOCK_LEVEL, by_range,
               range_operand(format, entering, NO_HINT));
    begin("a block that only a tagged pointer has reached", false);
    remap_with(cpus, with_tag(GIB + PAGE_SIZE, 0x5a), BLOCK_LEVEL, by_address,
               address_operand(format, GIB, NO_HINT));
}

/* The architecture lets a TLB hold EPAN, but stock QEMU's does not. */
static void test_epan(void)
{
    const Access access = { GIB, LOAD, UNDER_PAN };

    begin("a change to the top of SCTLR_EL1, with no TLBI", false);
    map(0, GIB, LAST_LEVEL, DESC_AF | DESC_NG);
    expect(cpus, access, REACHED);
    scenario.epan = true;
    modify_sysreg(sctlr_el1, 0, SCTLR_EPAN);
    expect(cpus, access, FAULTED);
}

/* TG is the granule of the entries, whatever the issuing CPU has. */
static void test_other_granule(void)
{
    Tlbi tlbi = by_range;

    tlbi.scope = INNER_SHAREABLE;
    begin("a range from a CPU with another granule", false);
    modify_sysreg(tcr_el1, 0, TCR_TG0_64K);
    remap_with(&cpus[1], 4 * GIB, BLOCK_LEVEL, tlbi,
               range_operand(format, (Range) { 4 * GIB, 0, 0 }, NO_HINT));
}

int main(void)
{
    start_cpus(2);
    test_long_ranges();
    test_forced_non_global();
    test_blocks();
    test_epan();
    test_other_granule();
    return 0;
}
