/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs an instruction of every encoding but the branch and system group: each
 * value of bits 31:21 and 15:10, with the rest at random. The handler of the
 * exception that ends one trial starts the next.
 */
#include "judge.h"
#include "mmio.h"
#include "vectors.h"

#define WINDOW_PAGES    512
#define POINTER         ((uint64_t)WINDOW(64))
#define DESC_EL0        BIT(6)
#define DESC_UXN        BIT(54)
#define BRK             0xd4200000
#define L1D_CACHE       0x04
#define LD_RETIRED      0x06
#define ST_RETIRED      0x07

#define ZCR_EL1         S3_0_C1_C2_0
#define SMCR_EL1        S3_0_C1_C2_6
#define SVCR            S3_3_C4_C2_2
#define SMCR_EZT0       BIT(30)
#define SVCR_SM         BIT(0)
#define SVCR_ZA         BIT(1)
/* The two vector lengths differ, so that mixing them up shows. */
#define VECTOR_BYTES    64
#define STREAMING_BYTES 32

#define OPCODES         BIT(17)
#define MAX_COMPLAINTS  20

/* What the registers hold. After a data abort, the next filling is tried. */
typedef enum Filling {
    SIGNED_WORDS,               /* small in the low half, and noise above */
    SIGNED,
    UNSIGNED_WORDS,
    UNSIGNED,
    VECTOR_POINTERS,
    VECTOR_WORD_POINTERS,
    FILLINGS,
} Filling;

typedef struct Group {
    const char *name;
    uint32_t mask, bits;
    unsigned rounds;
    uint64_t svcr;
    unsigned least_accesses;    /* fewer means a broken sweep */
} Group;

static const Group groups[] = {
    { "loads and stores", 0x0a000000, 0x08000000, 4, 0, 40000 },
    { "SVE", 0x1e000000, 0x04000000, 6, SVCR_ZA, 10000 },
    { "SME", 0x9e000000, 0x80000000, 6, SVCR_ZA | SVCR_SM, 2000 },
    { "SME outside streaming mode", 0xff000000, 0xe1000000, 48, SVCR_ZA, 20 },
    { "immediates", 0x1c000000, 0x10000000, 1, 0, 0 },
    { "registers and SIMD", 0x0a000000, 0x0a000000, 1, 0, 0 },
};

uint8_t buffer[BUFFER_SIZE] PAGE_ALIGNED;
static uint8_t memory[WINDOW_PAGES][PAGE_SIZE] PAGE_ALIGNED;

static const Group *group;
static uint64_t step;
static Filling filling;
static Trial trial = { .record = records, .seen = (void *)MAILBOX_ADDRESS };
static unsigned retired, accesses, complaints;

static uint64_t random_bits(void)
{
    static uint64_t state = 0x9e3779b97f4a7c15;

    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state >> 8;
}

static uint64_t small_number(void)
{
    uint64_t value = random_bits() % 32 * 16;

    if (filling <= SIGNED) {
        value -= 256;
    }
    if (filling == SIGNED_WORDS || filling == UNSIGNED_WORDS) {
        value = (uint32_t)value | BITS(0x1234, 32);
    }
    return value;
}

static uint64_t vector_lane(void)
{
    if (filling < VECTOR_POINTERS) {
        return small_number();
    }
    return (POINTER + small_number()) |
           (filling == VECTOR_POINTERS ? 0 : (POINTER + small_number()) << 32);
}

static void fill_registers(Frame *frame)
{
    uint64_t vector[VECTOR_BYTES / 8];
    uint64_t mask = trial.all_active ? UINT64_MAX :
                    random_bits() & -(random_bits() % 4 != 0);
    uint64_t counter = trial.all_active ? 0x8001 : random_bits() & 0x801f;
    /* In a copy or set, Rn is the size: a pointer would wipe the window. */
    unsigned base = is_copy_or_set(trial.word) ? 31 : trial.word >> 5 & 31;

    for (size_t i = 0; i < ARRAY_SIZE(frame->x); i++) {
        frame->x[i] = i == base && filling < VECTOR_POINTERS ? POINTER :
                                                               small_number();
    }
    write_sysreg(sp_el0, POINTER + 64);
    for (size_t i = 0; i < ARRAY_SIZE(vector); i++) {
        vector[i] = vector_lane();
    }
    load_vectors(vector, &mask, &counter);
    if (!(group->svcr & SVCR_SM)) {
        asm volatile(".inst 0x252c9000");       /* SETFFR */
    }
}

/* Many encodings need a field of all ones or all zeroes. */
static uint32_t register_field(void)
{
    unsigned kind = random_bits() % 4;

    return kind == 0 ? 31 : kind == 1 ? 0 : random_bits() % 32;
}

static bool choose_word(void)
{
    uint32_t word;

    do {
        if (step == group->rounds * OPCODES) {
            return false;
        }
        word = (step % OPCODES) >> 6 << 21 | (step & 63) << 10;
        step++;
    } while ((word & group->mask) != group->bits);

    trial.word = word | register_field() << 16 | random_bits() % 32 << 5 |
                 register_field();
    trial.all_active = (word & BIT(27)) || random_bits() % 3;
    mmio_write(SLOT_ADDRESS, trial.word);
    filling = 0;
    return true;
}

static void finish_trial(void)
{
    const char *fault;

    trial.loads = read_sysreg(pmevcntr0_el0);
    trial.stores = read_sysreg(pmevcntr1_el0);
    trial.lines = read_sysreg(pmevcntr2_el0);
    fault = decode(buffer, read_sysreg(PMBPTR_EL1) - (uint64_t)buffer) == 1 ?
            judge(&trial) : "has no sample";
    retired++;
    accesses += trial.seen->count != 0;
    if (fault && complaints++ < MAX_COMPLAINTS) {
        print("# %08x %s: LD %lu, ST %lu, L1D %lu, VA %lx; saw %lu from %lx\n",
              trial.word, fault, trial.loads, trial.stores, trial.lines,
              records->data_va, trial.seen->count,
              trial.seen->access[0].address);
    }
}

static void on_exception(Frame *frame)
{
    bool has_retired = frame->elr == SLOT_ADDRESS + 4;
    bool try_again = frame_ec(frame) == EC_DABORT_LOWER && ++filling < FILLINGS;

    if (has_retired && step) {
        finish_trial();
    } else if (read_sysreg(pmevcntr0_el0) + read_sysreg(pmevcntr1_el0) &&
               complaints++ < MAX_COMPLAINTS) {
        print("# %08x is counted, though it faults\n", trial.word);
    }
    if (!try_again && !choose_word()) {
        run_abandon(frame);
    }
    fill_registers(frame);
    frame->elr = SLOT_ADDRESS;
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P);
    write_sysreg(PMBPTR_EL1, buffer);
    write_sysreg(PMSICR_EL1, 1);
}

static void set_up(void)
{
    uint64_t *devices = (uint64_t *)read_sysreg(ttbr0_el1);

    /* A small number must fault as an address, and not reach the flash. */
    *devices &= ~DESC_EL0;
    for (int page = 0; page < WINDOW_PAGES; page++) {
        mmu_map(WINDOW(page), memory[page], MAP_DATA & ~DESC_UXN);
    }
    mmio_write(SLOT_ADDRESS + 4, BRK);
    write_sysreg(ZCR_EL1, VECTOR_BYTES / 16 - 1);
    write_sysreg(SMCR_EL1, (STREAMING_BYTES / 16 - 1) | SMCR_EZT0);

    write_sysreg(pmevtyper0_el0, LD_RETIRED | PMEVTYPER_P);
    write_sysreg(pmevtyper1_el0, ST_RETIRED | PMEVTYPER_P);
    write_sysreg(pmevtyper2_el0, L1D_CACHE | PMEVTYPER_P);
    trial.has_caches = read_sysreg(pmceid0_el0) & BIT(L1D_CACHE);
    write_sysreg(pmcntenset_el0, trial.has_caches ? 7 : 3);
    write_sysreg(PMSIRR_EL1, NEVER);
    write_sysreg(PMBPTR_EL1, buffer);
    write_sysreg(PMBLIMITR_EL1, (uint64_t)(buffer + BUFFER_SIZE) | PMBLIMITR_E);
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE);
    set_handler(1, on_exception);
}

static void test_late_elements(void)
{
    static const uint64_t from[8] PAGE_ALIGNED = { 1, 2, 3, 4, 5, 6, 7, 8 };
    uint64_t to[8], wrong = 0;

    load_late_elements(from, to);
    for (size_t i = 0; i < ARRAY_SIZE(to); i++) {
        wrong += to[i] != (i < 2 ? 0 : from[i]);
    }
    check_eq(wrong, 0, "a non-fault load fills each active element");
}

int main(void)
{
    set_up();
    test_late_elements();
    for (group = groups; group < groups + ARRAY_SIZE(groups); group++) {
        step = retired = accesses = complaints = 0;
        write_sysreg(SVCR, group->svcr);
        write_sysreg(pmcr_el0, PMCR_P);
        catch_at(0, (void *)(SLOT_ADDRESS + 4), 0);

        check_context("%s", group->name);
        print("# %u instructions ran, %u with accesses\n", retired, accesses);
        check(retired > group->least_accesses &&
              accesses >= group->least_accesses, "the sweep reaches them");
        check_eq(complaints, 0, "counts, types and addresses are as seen");
    }
    return 0;
}
