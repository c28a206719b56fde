/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Prints what random accesses to the PMU's registers give, under random traps.
 * No counter counts, so the exact PMU has to agree with QEMU's own.
 */
#include "trace/counters.h"

#define ACCESSES    6000
#define SLOT        WINDOW(0)
#define MDCR_TPMCR  BIT(5)
#define SVC_A64     0xd4000001
#define SVC_A32     0xef000000

typedef struct Encoding {
    uint8_t op1, crn, crm, op2;
    uint64_t written;           /* the bits that may be set */
} Encoding;

static uint32_t page[PAGE_SIZE / 4] PAGE_ALIGNED;

static uint64_t random_bits(void)
{
    static uint64_t state = 0x9e3779b97f4a7c15;

    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static Encoding any_register(void)
{
    static const Encoding fixed[] = {
        { 3, 9, 12, 0, ~PMCR_E }, { 3, 9, 12, 1, -1 }, { 3, 9, 12, 2, -1 },
        { 3, 9, 12, 3, -1 }, { 3, 9, 12, 4, -1 }, { 3, 9, 12, 5, 7 },
        { 3, 9, 12, 5, -1 }, { 3, 9, 13, 0, -1 }, { 3, 9, 13, 1, -1 },
        { 3, 9, 13, 2, -1 }, { 3, 9, 14, 0, -1 }, { 0, 9, 14, 1, -1 },
        { 0, 9, 14, 2, -1 }, { 3, 9, 14, 3, -1 }, { 0, 9, 14, 6, -1 },
        { 3, 14, 15, 7, -1 },
    };

    if (random_bits() % 4) {
        return fixed[random_bits() % ARRAY_SIZE(fixed)];
    }
    return (Encoding) {
        3, 14, random_bits() % 2 ? 8 : 12, random_bits() % 8, -1,
    };
}

static void set_random_traps(void)
{
    uint64_t seldom = random_bits() & random_bits() & random_bits();

    write_sysreg(mdcr_el2, random_bits() % (EVENT_COUNTERS + 1) |
                           (seldom & (MDCR_TPM | MDCR_TPMCR)));
    modify_sysreg(mdcr_el3, MDCR_TPM, random_bits() % 8 ? 0 : MDCR_TPM);
    modify_sysreg(HDFGRTR_EL2, BITS(0x3ff, 12), seldom & BITS(0x3ff, 12));
    modify_sysreg(HDFGWTR_EL2, BITS(0x3ff, 12), seldom & BITS(0x3ff, 12));
}

/*
 * QEMU's own PMU takes no exception for a missing counter, so leave such
 * accesses to the qtest /access/counters.
 */
static bool selects_missing_counter(Encoding e)
{
    unsigned selected = read_sysreg(pmselr_el0);
    bool is_type = e.op2 == 1;

    return e.crn == 9 && e.crm == 13 && e.op2 && selected >= EVENT_COUNTERS &&
           !(is_type && selected == CYCLE_COUNTER);
}

static void random_access(void)
{
    Encoding e = any_register();
    bool reads = random_bits() % 2;
    /*
     * Some reads are in AArch32, but only of registers where QEMU's own PMU
     * does not expose bits that AArch32 should not reach.
     */
    bool narrow = reads && e.crn == 9 && e.crm != 13 && random_bits() % 4 == 0;
    int el = narrow ? 0 : random_bits() % 4;
    const uint64_t args[4] = { random_bits() & e.written };
    const Frame *end;

    if (selects_missing_counter(e)) {
        return;
    }
    page[0] = narrow ?
        0xee100f10 | e.crn << 16 | e.op2 << 5 | e.crm :
        0xd5180000 | reads << 21 | e.op1 << 16 | e.crn << 12 | e.crm << 8 |
        e.op2 << 5;
    page[1] = narrow ? SVC_A32 : SVC_A64;
    end = catch_with(narrow ? SPSR_AARCH32 : spsr_for(el), SLOT, args);
    print("%x at EL%d: EL%lu, ESR %lx, value %lx\n", page[0], el, end->el,
          end->esr, narrow ? (uint32_t)end->x[0] : end->x[0]);
}

int main(void)
{
    mmu_map(SLOT, page, MAP_CODE);
    for (int i = 0; i < ACCESSES; i++) {
        set_random_traps();
        random_access();
    }
    return 0;
}
