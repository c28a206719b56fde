/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sets SPE up, runs a workload under it, and collects the records. */
#include "spe.h"

uint8_t buffer[BUFFER_SIZE] PAGE_ALIGNED;
uint64_t data_page[PAGE_SIZE / 8] PAGE_ALIGNED;

void spe_set_buffer(const void *start, const void *limit)
{
    write_sysreg(PMBPTR_EL1, start);
    write_sysreg(PMBSR_EL1, 0);
    write_sysreg(PMBLIMITR_EL1, (uint64_t)limit | PMBLIMITR_E);
}

void spe_set_interval(uint64_t first, uint64_t interval)
{
    write_sysreg(PMSIRR_EL1, interval);
    write_sysreg(PMSICR_EL1, first);
}

void spe_reset(void)
{
    write_sysreg(PMBLIMITR_EL1, 0);
    cpu_reset_controls();
    mmu_map(DATA, data_page, MAP_DATA);
    if (have_el(3)) {
        modify_sysreg(mdcr_el3, 0, MDCR_NSPB(3) | MDCR_ENPMSN);
    }
    if (have_el(2)) {
        modify_sysreg(mdcr_el2, 0, MDCR_E2PB(3));
        write_sysreg(PMSCR_EL2, PMSCR_PA | PMSCR_PCT(1));
    }
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE);
    write_sysreg(PMSFCR_EL1, 0);
    spe_set_interval(256, 256);
    spe_set_buffer(buffer, buffer + BUFFER_SIZE);
}

unsigned spe_collect(void)
{
    asm volatile("psb csync; dsb sy" : : : "memory");
    return decode(buffer, read_sysreg(PMBPTR_EL1) - (uint64_t)buffer);
}

const Frame *run_workload(int el, const void *code, uint64_t argument)
{
    uint64_t args[4] = { (uint64_t)DATA, argument, 2, 3 };

    return catch_with(spsr_for(el), code, args);
}

const Record *sample_nth(int el, const void *code, uint64_t n)
{
    spe_set_interval(n, NEVER);
    spe_set_buffer(buffer, buffer + BUFFER_SIZE);
    run_workload(el, code, 1);
    if (spe_collect() != 1) {
        memset(records, 0xff, sizeof(records[0]));
    }
    return records;
}

unsigned measure_gaps(unsigned gaps[MAX_RECORDS])
{
    unsigned count;

    spe_reset();
    spe_set_interval(1, 512 | PMSIRR_RND);
    run_workload(0, sled, 200);
    /* The last sample may lie beyond the loop. */
    count = spe_collect() - 2;
    for (unsigned i = 0; i < count && i < MAX_RECORDS; i++) {
        gaps[i] = (records[i + 1].pc + 4 * SLED_LENGTH - records[i].pc) / 4 %
                  SLED_LENGTH;
    }
    return count < MAX_RECORDS ? count : 0;
}
