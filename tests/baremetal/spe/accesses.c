/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Accesses that need setting up: copies, gathers, the GCS and NV2. */
#include "spe.h"
#include "access-workloads.h"

#define AREA_PAGES      16
#define AREA            WINDOW(32)
#define AREA_SIZE       (AREA_PAGES * PAGE_SIZE)
#define STAGE_WORDS     4
#define GATHER_POSITION 7
#define VNCR_HCR        0x78

#define COPY_LOAD           0x20
#define COPY_STORE          0x21
#define SET_STORE           0x25
#define GCS_LOAD            0x44
#define GCS_STORE           0x45
#define LD_RETIRED          0x06
#define ST_RETIRED          0x07

static uint8_t area[AREA_SIZE] PAGE_ALIGNED, before[AREA_SIZE];

typedef struct Bulk {
    const char *name;
    const uint32_t *code;
    uint64_t to, from, size;
} Bulk;

/* Before FEAT_SPEv1p3, the accesses tested here are of no stated kind. */
static uint64_t in_this_version(uint64_t class, uint64_t subclass)
{
    if (spe_is_v1p4()) {
        return subclass;
    }
    return class == CLASS_BRANCH ? subclass & 3 : 0x10 | (subclass & 1);
}

static bool is_access(const Record *record, uint64_t subclass)
{
    return record->subclass == in_this_version(CLASS_MEMORY, subclass);
}

static const Record *sample_with(int el, const void *code, uint64_t n,
                                 const uint64_t args[4])
{
    spe_set_interval(n, NEVER);
    spe_set_buffer(buffer, buffer + BUFFER_SIZE);
    catch_with(spsr_for(el), code, args);
    if (spe_collect() != 1) {
        bail_out("instruction %lu of %lx has no sample", n, (uint64_t)code);
    }
    return records;
}

/* Runs up to this stage, and samples it. */
static const Record *run_bulk(const Bulk *b, int stage)
{
    const uint64_t args[4] = {
        (uint64_t)AREA + b->to, (uint64_t)AREA + b->from, b->size,
    };

    for (size_t i = 0; i < AREA_SIZE; i++) {
        area[i] = i % 251 + 1;
    }
    return stage ? sample_with(0, &b->code[(stage - 1) * STAGE_WORDS], stage,
                               args) : NULL;
}

/*
 * The lowest address that @stage writes. How much each stage does is up to the
 * CPU, so look at what it changes.
 */
static uint64_t lowest_write(const Bulk *b, int stage)
{
    run_bulk(b, stage - 1);
    memcpy(before, area, AREA_SIZE);
    run_bulk(b, stage);
    for (size_t i = 0; i < AREA_SIZE; i++) {
        if (area[i] != before[i]) {
            return (uint64_t)AREA + i;
        }
    }
    return ABSENT;
}

static void test_bulk(const Bulk *b)
{
    for (int stage = 1; stage <= 3; stage++) {
        const Record *record;
        uint64_t written;

        check_context("%s, stage %d", b->name, stage);
        write_sysreg(PMSFCR_EL1, PMSFCR_FT | PMSFCR_ST);
        written = lowest_write(b, stage);
        check_eq(records->data_va, written, "a store has the destination");
        check(is_access(records, b->code == copy_stages ? COPY_STORE :
                                 SET_STORE), "and says so");
        if (b->code == copy_stages) {
            write_sysreg(PMSFCR_EL1, PMSFCR_FT | PMSFCR_LD);
            record = run_bulk(b, stage);
            check_eq(record->data_va,
                     written == ABSENT ? ABSENT : written - b->to + b->from,
                     "a load has the source");
            check(is_access(record, COPY_LOAD), "and says so");
        }
    }
}

/* D17.6.4.3 asks for an unbiased choice. 200 tosses are within 5 sigma. */
static void test_copy_direction(void)
{
    const uint64_t args[4] = { (uint64_t)AREA, (uint64_t)AREA + 64, 8 };
    unsigned loads = 0, right = 0;

    check_context("a copy with no filter");
    write_sysreg(PMSFCR_EL1, 0);
    for (int i = 0; i < 200; i++) {
        const Record *record = sample_with(0, copy_stages, 1, args);
        bool is_load = is_access(record, COPY_LOAD);

        loads += is_load;
        right += record->data_va == args[is_load];
    }
    check(loads > 64 && loads < 136, "is a load half of the time");
    check_eq(right, 200, "with the address to match");
}

static void test_bulk_operations(void)
{
    static const Bulk kinds[] = {
        { "a long copy", copy_stages, 100, 30000, 16384 },
        { "a backward copy", copy_stages, 5000, 4000, 16384 },
        { "a short copy", copy_stages, 100, 30000, 20 },
        { "a short backward copy", copy_stages, 110, 100, 20 },
        { "an empty copy", copy_stages, 100, 30000, 0 },
        { "a long set", set_stages, 100, 0, 16384 },
        { "a short set", set_stages, 100, 0, 20 },
    };
    uint64_t block = 4 << (read_sysreg(dczid_el0) & 0xf);

    spe_reset();
    for (int page = 0; page < AREA_PAGES; page++) {
        mmu_map(AREA + page * PAGE_SIZE, area + page * PAGE_SIZE, MAP_DATA);
    }
    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        test_bulk(&kinds[i]);
    }
    test_copy_direction();
    check_context("DC ZVA");
    check_eq(sample_nth(0, zero_block, 2)->data_va,
             (uint64_t)DATA + 1000 / block * block, "has its block's start");
}

/* D17.6.6: the address is a random element's, or absent if that is inactive. */
static void test_gather(void)
{
    check_context("a gather");
    spe_reset();
    for (uint64_t active = 0; active < 4; active++) {
        const uint64_t args[4] = { (uint64_t)DATA, active };
        uint64_t seen = 0;

        for (int i = 0; i < 64; i++) {
            uint64_t va;

            va = sample_with(0, gather, GATHER_POSITION, args)->data_va;
            seen |= va == args[0] + 5 * 8 ? 1 : va == args[0] + 14 * 8 ? 2 :
                    va == ABSENT ? 4 : 8;
        }
        check_eq(seen, active | (active == 3 ? 0 : 4),
                 "with lanes %lu shows each of them", active);
    }
}

static void count_accesses(uint64_t filter)
{
    write_sysreg(pmevtyper0_el0, LD_RETIRED | filter);
    write_sysreg(pmevtyper1_el0, ST_RETIRED | filter);
    write_sysreg(pmcntenset_el0, 3);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P);
}

static void check_counts(uint64_t loads, uint64_t stores)
{
    write_sysreg(pmcr_el0, 0);
    check_eq(read_sysreg(pmevcntr0_el0), loads, "LD_RETIRED");
    check_eq(read_sysreg(pmevcntr1_el0), stores, "ST_RETIRED");
}

/* Starts on a stack at 512, and switches to one whose cap is at 1024. */
static const Record *sample_guarded(uint64_t n)
{
    const uint64_t args[4] = { 0, (uint64_t)DATA + 1024 };

    data_page[1024 / 8] = (uint64_t)DATA | 1;
    write_sysreg(GCSPR_EL0, DATA + 512);
    return sample_with(0, guarded_stack, n, args);
}

static void test_guarded_stack(void)
{
    static const struct {
        const char *name;
        uint64_t n, filter, class, subclass, offset;
    } kinds[] = {
        { "BL", 1, PMSFCR_ST, CLASS_BRANCH, 0x0c, 504 },
        { "RET", 2, PMSFCR_LD, CLASS_BRANCH, 0x16, 504 },
        { "GCSPUSHM", 3, PMSFCR_ST, CLASS_MEMORY, GCS_STORE, 504 },
        { "GCSPOPM", 4, PMSFCR_LD, CLASS_MEMORY, GCS_LOAD, 504 },
        { "GCSSS1", 5, PMSFCR_ST, CLASS_MEMORY, GCS_STORE, 1024 },
        { "GCSSS2", 6, PMSFCR_LD, CLASS_MEMORY, GCS_LOAD, 1024 },
        { "GCSSS2", 6, PMSFCR_ST, CLASS_MEMORY, GCS_STORE, 504 },
    };

    check_context("GCS off");
    spe_reset();
    count_accesses(PMEVTYPER_P);
    check_eq(sample_guarded(1)->data_va, ABSENT, "a call has no data");
    check_counts(0, 0);

    check_context("GCS on");
    mmu_map(DATA, data_page, MAP_PRIVILEGED);
    gcs_enable_at_el0(GCSCR_PCRSEL | GCSCR_RVCHKEN | GCSCR_PUSHMEN);
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_PA | PMSCR_TS | PMSCR_CX);
    count_accesses(PMEVTYPER_P);
    sample_guarded(1);
    check_counts(3, 4);
    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        const char *access = kinds[i].filter == PMSFCR_LD ? "load" : "store";
        const Record *record;

        write_sysreg(PMSFCR_EL1, PMSFCR_FT | kinds[i].filter);
        record = sample_guarded(kinds[i].n);
        check(record->class == kinds[i].class &&
              record->subclass == in_this_version(kinds[i].class,
                                                  kinds[i].subclass) &&
              record->data_va == (uint64_t)DATA + kinds[i].offset &&
              (record->target != ABSENT) == (record->class == CLASS_BRANCH),
              "%s, as a %s", kinds[i].name, access);
    }
}

static void test_nested_registers(void)
{
    const uint64_t args[4] = { };
    const Record *record;

    check_context("NV2");
    spe_reset();
    write_sysreg(VNCR_EL2, DATA);
    modify_sysreg(hcr_el2, 0, HCR_NV | HCR_NV2);
    /* So that the BRK goes to EL2, and no handler runs under NV */
    modify_sysreg(mdcr_el2, 0, MDCR_TDE);
    write_sysreg(PMSCR_EL1, PMSCR_EXSPE);
    /* PMEVTYPER.M leaves out EL3. */
    count_accesses(PMEVTYPER_M);
    record = sample_with(1, nested_registers, 1, args);
    check_counts(1, 1);
    check(record->class == CLASS_MEMORY && record->subclass == 0x30,
          "MRS is a load");
    check_eq(record->data_va, ABSENT, "with no address for a guest to see");
    check_eq(sample_with(1, nested_registers, 2, args)->subclass, 0x31,
             "MSR is a store");

    if (top_el == 3) {
        modify_sysreg(mdcr_el2, MDCR_E2PB(3), 0);
        write_sysreg(PMSCR_EL2, PMSCR_EXSPE | PMSCR_PA);
        record = sample_with(1, nested_registers, 1, args);
        check(record->data_va == (uint64_t)DATA + VNCR_HCR &&
              record->data_pa == (((uint64_t)data_page + VNCR_HCR) |
                                  ADDRESS_NS), "unless EL2 is sampled too");
    }
}

void test_accesses(void)
{
    test_bulk_operations();
    test_gather();
    test_guarded_stack();
    if (have_el(2)) {
        test_nested_registers();
    }
}
