/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What SPE's records tell of each access, with a second CPU to share lines. */
#include "memory.h"
#include "spe/spe.h"
#include "speed/routines.h"

/* Data sources, as perf decodes them for a Neoverse core */
enum { L1D = 0, L2 = 8, PEER_CORE = 9, SYSTEM_CACHE = 0xb, DRAM = 0xe };

#define SAMPLE_FEED_DS  0x8122
#define FGT2_PMSDSFR    BIT(19)

#define HIT         (EVENT_RETIRED | EVENT_TLB | EVENT_L1D)
#define PAST_L1     (HIT | EVENT_L1D_REFILL | EVENT_L2)
#define PAST_L2     (PAST_L1 | EVENT_L2_MISS | EVENT_LL)
#define LOADS_ONLY  (EVENT_L2 | EVENT_L2_MISS | EVENT_MODIFIED | EVENT_SNOOPED)

typedef void Job(void);
static Job *job;

static void serve(void)
{
    cpu_reset_controls();
    for (;;) {
        Job *next = __atomic_load_n(&job, __ATOMIC_ACQUIRE);

        if (next) {
            next();
            __atomic_store_n(&job, NULL, __ATOMIC_RELEASE);
        }
        asm volatile("yield");
    }
}

static void on_peer(Job *function)
{
    __atomic_store_n(&job, function, __ATOMIC_RELEASE);
    while (__atomic_load_n(&job, __ATOMIC_ACQUIRE)) {
        asm volatile("yield");
    }
}

static void read_line(void)
{
    asm volatile("ldr xzr, [%0]" : : "r"(ARENA));
}

static void write_line(void)
{
    asm volatile("str xzr, [%0, #56]" : : "r"(ARENA) : "memory");
}

static void nowhere(void)
{
    read_line();
    evict((void *)ARENA, LINE);
}

static void in_l1(void)
{
    nowhere();
    read_line();
}

static void in_l2(void)
{
    in_l1();
    evict_from(1, ARENA);
}

static void in_last_level(void)
{
    in_l2();
    evict_from(2, ARENA);
}

static void read_by_peer(void)
{
    nowhere();
    on_peer(read_line);
}

static void read_by_both(void)
{
    in_l1();
    on_peer(read_line);
}

static void written_by_peer(void)
{
    in_l1();
    on_peer(write_line);
}

static void cleaned_after_peer(void)
{
    written_by_peer();
    asm volatile("dc cvac, %0" : : "r"(ARENA));
}

static void forget_page(void)
{
    asm volatile("tlbi vaae1, %0; dsb sy" : : "r"(ARENA / PAGE_SIZE));
}

static void forget_page_everywhere(void)
{
    asm volatile("tlbi vaae1is, %0; dsb sy" : : "r"(ARENA / PAGE_SIZE));
}

static void after_peers_own_tlbi(void)
{
    in_l1();
    on_peer(forget_page);
}

static void after_peers_broadcast(void)
{
    in_l1();
    on_peer(forget_page_everywhere);
}

static const struct Case {
    const char *name;
    Job *prepare;
    uint64_t events, source, load_stall, store_stall;
} cases[] = {
#define CASE(job, ...) { #job, job, __VA_ARGS__ }
    CASE(in_l1, HIT, L1D, 0, 0),
    CASE(in_l2, PAST_L1, L2, L2_STALL, L2_STALL),
    CASE(in_last_level, PAST_L2, SYSTEM_CACHE, LAST_LEVEL_STALL,
         LAST_LEVEL_STALL),
    CASE(nowhere, PAST_L2 | EVENT_LL_MISS, DRAM, MEMORY_STALL, MEMORY_STALL),
    CASE(read_by_peer, PAST_L2 | EVENT_SNOOPED, PEER_CORE, PEER_STALL,
         PEER_STALL),
    CASE(read_by_both, HIT, L1D, 0, PEER_STALL),
    CASE(written_by_peer, PAST_L2 | EVENT_SNOOPED | EVENT_MODIFIED, PEER_CORE,
         PEER_STALL, PEER_STALL),
    CASE(cleaned_after_peer, PAST_L2 | EVENT_SNOOPED, PEER_CORE, PEER_STALL,
         PEER_STALL),
    CASE(after_peers_own_tlbi, HIT, L1D, 0, 0),
    CASE(after_peers_broadcast, HIT | EVENT_WALK, L1D, WALK_STALL, WALK_STALL),
};

/* Returns whether there is a record of the first instruction. */
static bool sample(Job *prepare, const void *code)
{
    spe_set_interval(1, NEVER);
    spe_set_buffer(buffer, buffer + BUFFER_SIZE);
    write_sysreg(pmcr_el0, PMCR_E | PMCR_P);
    prepare();
    catch_at(0, code, ARENA);
    read_counters();
    return spe_collect();
}

static void test_record(const struct Case *c, const void *code,
                        const char *kind)
{
    bool reads = code != sampled_store;
    uint64_t stall = code == sampled_load ? c->load_stall : c->store_stall;
    uint64_t issue = reads ? 0 : STORE_BUFFER;

    check_context("%s %s", kind, c->name);
    sample(c->prepare, code);
    check_eq(records->events,
             c->events & ~(reads && spe_is_v1p4() ? 0 : LOADS_ONLY), "events");
    check_eq(records->source, reads ? c->source : ABSENT, "source");
    check_eq(records->issue_latency, issue, "issue latency");
    check_eq(records->total_latency, issue + 1 + stall, "total latency");
    check_eq(records->translation_latency,
             c->events & EVENT_WALK ? WALK_STALL : 0, "translation latency");
    check(counted[STALL_BACKEND] == stall &&
          counted[DSNP_HIT_RD] == (reads && (c->events & EVENT_SNOOPED)) &&
          counted[DSNP_HITM_RD] == (reads && (c->events & EVENT_MODIFIED)),
          "the PMU agrees");
}

static void test_branch(void)
{
    check_context("a mispredicted branch");
    sample(in_l1, sampled_branch);
    check_eq(records->total_latency, 1 + MISPREDICT_BACKEND, "takes longer");
    check(records->source == ABSENT && records->translation_latency == ABSENT &&
          records->events == (EVENT_RETIRED | EVENT_MISPREDICTED),
          "and tells nothing of memory");
}

static void test_filters(void)
{
    check_context("the latency filter");
    write_sysreg(PMSFCR_EL1, PMSFCR_FL);
    write_sysreg(PMSLATFR_EL1, 1 + L2_STALL);
    check(sample(in_l2, sampled_load), "keeps what is as slow");
    write_sysreg(PMSLATFR_EL1, 2 + L2_STALL);
    check(!sample(in_l2, sampled_load), "drops what is faster");

    check_context("the event filter");
    write_sysreg(PMSFCR_EL1, PMSFCR_FE);
    write_sysreg(PMSEVFR_EL1, spe_is_v1p4() ? EVENT_MODIFIED :
                                              EVENT_L1D_REFILL);
    check(sample(written_by_peer, sampled_load), "keeps a miss");
    check(!sample(in_l1, sampled_load), "drops a hit");
}

static void test_source_filter(void)
{
    const uint64_t sources = BIT(L1D) | BIT(L2) | BIT(PEER_CORE) |
                             BIT(SYSTEM_CACHE) | BIT(DRAM);

    check_context("the source filter");
    write_sysreg(PMSDSFR_EL1, UINT64_MAX);
    check_eq(read_sysreg(PMSDSFR_EL1), sources, "has a bit for each source");
    write_sysreg(PMSFCR_EL1, PMSFCR_FDS);
    counter_start(OP_SPEC, SAMPLE_FEED_DS | ONLY_EL0, 0);
    for (const struct Case *c = cases; c < cases + ARRAY_SIZE(cases); c++) {
        write_sysreg(PMSDSFR_EL1, BIT(c->source));
        check(sample(c->prepare, sampled_load) && counted[OP_SPEC] == 1,
              "keeps and counts a load %s", c->name);
        write_sysreg(PMSDSFR_EL1, ~BIT(c->source));
        check(!sample(c->prepare, sampled_load) && !counted[OP_SPEC],
              "or does neither");
    }
    write_sysreg(PMSDSFR_EL1, 0);
    check(sample(in_l1, sampled_store) && sample(in_l1, sampled_branch) &&
          !counted[OP_SPEC], "leaves all but loads alone");
    write_sysreg(PMSFCR_EL1, 0);
    check(sample(in_l1, sampled_load), "does nothing while it is off");
}

static void read_filter(void)
{
    read_sysreg(PMSDSFR_EL1);
}

static void write_filter(void)
{
    write_sysreg(PMSDSFR_EL1, 0);
}

static uint64_t traps_to(int el, Job *access)
{
    const Frame *trap = catch_at(el, access, 0);

    return trap ? trap->el : 0;
}

/* Sets the traps from the lowest priority in D24.7.10 to the highest. */
static void test_traps(void)
{
    check_context("PMSDSFR_EL1");
    spe_reset();
    write_sysreg(HDFGRTR2_EL2, UINT64_MAX);
    write_sysreg(HDFGWTR2_EL2, UINT64_MAX);
    check_eq(read_sysreg(HDFGRTR2_EL2), FGT2_PMSDSFR, "brings FGT2 with it");
    modify_sysreg(mdcr_el3, 0, MDCR_ENPMS3);
    check(!traps_to(1, read_filter) && !traps_to(1, write_filter), "opens");
    modify_sysreg(mdcr_el3, MDCR_NSPB(1), 0);
    check_eq(traps_to(2, read_filter), 3, "traps by NSPB");
    modify_sysreg(mdcr_el3, MDCR_ENPMS3, MDCR_NSPB(1));
    check(traps_to(1, read_filter) == 3 && traps_to(2, write_filter) == 3,
          "traps by EnPMS3");
    modify_sysreg(mdcr_el2, 0, MDCR_TPMS);
    check_eq(traps_to(1, read_filter), 2, "traps by TPMS first");
    modify_sysreg(mdcr_el2, MDCR_TPMS, 0);
    write_sysreg(HDFGWTR2_EL2, 0);
    check(traps_to(1, read_filter) == 3 && traps_to(1, write_filter) == 2,
          "traps by FGT2, in one direction");
    modify_sysreg(scr_el3, SCR_FGTEN2, 0);
    check_eq(traps_to(1, read_filter), 2, "or in both without FGTEn2");
}

int main(void)
{
    check_eq(read_sysreg(PMSIDR_EL1) & 0x90, spe_is_v1p4() ? 0x90 : 0x10,
             "PMSIDR_EL1 has LDS, and from v1p4 FDS");
    if (top_el == 3) {
        test_traps();
        return 0;
    }
    power_on_second_cpu(serve);
    spe_reset();
    prepare_counters(ONLY_EL0);
    for (const struct Case *c = cases; c < cases + ARRAY_SIZE(cases); c++) {
        test_record(c, sampled_load, "a load");
        test_record(c, sampled_store, "a store");
        test_record(c, sampled_atomic, "an atomic");
    }
    test_branch();
    test_filters();
    if (spe_is_v1p4()) {
        test_source_filter();
    }
    return 0;
}
