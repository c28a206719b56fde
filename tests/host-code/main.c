/*
 * Runs each block of blocks.S once, and prints where the block is
 *
 * -append may ask for "record", "events" and "spe".
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "blocks.h"
#include "runtime.h"
#include "spe/registers.h"

#define INST_RETIRED    0x08
#define CPU_CYCLES      0x11
#define MEM_ACCESS      0x13
#define BR_RETIRED      0x21

#define BRBINF0_EL1     S2_1_C8_C0_0
#define TCR_TBI0        BIT(37)

/* The longest interval, so that no instruction is sampled */
#define SPE_INTERVAL    0xffffff00

/*
 * The blocks run here whatever the size of the C code, so the script "count"
 * can give this address to -dfilter.
 */
#define BLOCKS_ADDRESS  (HIGH_ALIAS + (uint64_t)WINDOW(0))

/* Every branch, with cycle counts and a freeze armed, as under perf */
static void start_recording(void)
{
    write_sysreg(pmevtyper0_el0, CPU_CYCLES);
    write_sysreg(pmcntenset_el0, BIT(0));
    write_sysreg(pmcr_el0, PMCR_E);
    write_sysreg(BRBCR_EL1, BRBCR_E0BRE | BRBCR_EXBRE | BRBCR_CC |
                 BRBCR_MPRED | BRBCR_FZP | BRBCR_ERTN | BRBCR_EXCEPTION);
    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
}

static void start_counting(void)
{
    write_sysreg(pmevtyper1_el0, INST_RETIRED);
    write_sysreg(pmevtyper2_el0, BR_RETIRED);
    write_sysreg(pmevtyper3_el0, MEM_ACCESS);
    write_sysreg(pmcntenset_el0, BITS(7, 1));
    write_sysreg(pmcr_el0, PMCR_E);
}

static void start_sampling(void)
{
    write_sysreg(PMSIRR_EL1, SPE_INTERVAL);
    write_sysreg(PMSICR_EL1, SPE_INTERVAL);
    write_sysreg(PMBLIMITR_EL1, PMBLIMITR_E | PMBLIMITR_DISCARD);
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_EXSPE);
}

static void run_block(const Block *block)
{
    static uint64_t data[8] __attribute__((aligned(64)));
    uint64_t entry = BLOCKS_ADDRESS + (enter_block - block_pages);
    uint64_t args[4] = { (uint64_t)data, 3, 0, BLOCKS_ADDRESS + block->start };
    const Frame *end;

    memset(data, 0, sizeof(data));
    end = catch_with(spsr_for(block->el), (void *)entry, args);
    check(end && (frame_ec(end) == EC_BRK || frame_ec(end) == EC_SVC),
          "%s runs to its end", block->name);
    print("# block %s %u %u\n", block->name, block->start, block->end);
}

int main(void)
{
    bool recording = has_arg("record");
    bool counting = has_arg("events");
    bool sampling = has_arg("spe");

    /* Linux sets TBI0, which adds code to each indirect branch. */
    modify_sysreg(tcr_el1, 0, TCR_TBI0);
    mmu_map(WINDOW(0), block_pages, MAP_CODE);
    mmu_map(WINDOW(1), block_pages + PAGE_SIZE, MAP_CODE);

    if (recording) {
        start_recording();
    }
    if (counting) {
        start_counting();
    }
    if (sampling) {
        start_sampling();
    }
    for (const Block *block = blocks; block < blocks_end; block++) {
        run_block(block);
    }

    /* A unit that had stopped would make its column look cheap. */
    if (recording) {
        check(read_sysreg(BRBINF0_EL1) &&
              !(read_sysreg(BRBFCR_EL1) & BRBFCR_PAUSED), "BRBE recorded");
    }
    if (counting) {
        check(read_sysreg(pmevcntr1_el0) && read_sysreg(pmevcntr2_el0) &&
              read_sysreg(pmevcntr3_el0), "the PMU counted");
    }
    if (sampling) {
        check((uint32_t)read_sysreg(PMSICR_EL1) < SPE_INTERVAL,
              "SPE counted down");
    }
    return 0;
}
