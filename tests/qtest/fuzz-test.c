/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Writes random values to the units' registers from every EL, and
 * runs code in between. The build with assertions and sanitizers has to live
 * through it, and stay quiet. BRBE_SEED picks other values.
 */
#include "qemu/osdep.h"
#include "qemu/cutils.h"
#include "qemu/units.h"
#include "access-rules.h"
#include "tests.h"

#define BATCHES         20
#define ROUNDS          20      /* in a batch, each with new controls */
#define ROUND_STEPS     50
#define STDERR_LIMIT    (256 * KiB)

typedef struct Case {
    const char *path;
    const Board *board;
    const char *cpu;
} Case;

typedef struct Fuzzer {
    Stub *stub;
    GRand *rand;
    GArray *encodings;
    Controls controls;
    uint64_t workload;
    bool traces;
} Fuzzer;

/* x0 rounds of loads, stores and every class of branch. */
static const uint32_t workload[] = {
    0xd2a82201,     /*    mov  x1, #SCRATCH_BASE */
    0xf9400022,     /* 1: ldr  x2, [x1] */
    0xa9010822,     /*    stp  x2, x2, [x1, #16] */
    0x94000002,     /*    bl   2f */
    0x14000002,     /*    b    3f */
    0xd65f03c0,     /* 2: ret */
    0x10000043,     /* 3: adr  x3, 4f */
    0xd63f0060,     /*    blr  x3 */
    0x10000043,     /* 4: adr  x3, 5f */
    0xd61f0060,     /*    br   x3 */
    0xf1000400,     /* 5: subs x0, x0, #1 */
    0x54fffec1,     /*    b.ne 1b */
};
QEMU_BUILD_BUG_ON(SCRATCH_BASE != 0x41100000);

static void add_encoding(Fuzzer *f, uint32_t encoding)
{
    g_array_append_val(f->encodings, encoding);
}

static void list_encodings(Fuzzer *f)
{
    const Feature *features[] = {
        f->traces ? &feature_ete : &feature_brbe,
        f->traces ? &feature_trbe : &feature_spe, &feature_pmu,
    };

    /* Add these registers thrice, or the PMU's space would swamp them. */
    for (int weight = 0; weight < 3; weight++) {
        for (size_t i = 0; i < ARRAY_SIZE(features); i++) {
            for (size_t r = 0; r < features[i]->count; r++) {
                add_encoding(f, register_encoding(&features[i]->registers[r],
                                                  g_rand_int(f->rand)));
            }
        }
    }
    /* The PMU's whole space, holes included, and two counters too many. */
    for (int op2 = 0; op2 < 8; op2++) {
        add_encoding(f, SYSREG(3, 3, 9, 12, op2));
        add_encoding(f, SYSREG(3, 3, 9, 13, op2));
        add_encoding(f, SYSREG(3, 3, 9, 14, op2));
        add_encoding(f, SYSREG(3, 0, 9, 14, op2));
        add_encoding(f, SYSREG(3, 3, 14, 8, op2));
        add_encoding(f, SYSREG(3, 3, 14, 12, op2));
    }
    add_encoding(f, SYSREG(3, 3, 14, 15, 7));
}

static uint32_t below(Fuzzer *f, int32_t limit)
{
    return g_rand_int_range(f->rand, 0, limit);
}

static uint64_t any_bits(Fuzzer *f)
{
    uint64_t high = g_rand_int(f->rand);

    return high << 32 | g_rand_int(f->rand);
}

/* Uniform values alone would hardly ever count, overflow or sample. */
static uint64_t any_value(Fuzzer *f)
{
    static const uint16_t events[] = {
        0x00, 0x06, 0x07, 0x08, 0x09, 0x0a, 0x0c, 0x0d, 0x0e, 0x10, 0x11,
        0x12, 0x13, 0x1e, 0x21, 0x22, 0x4000, 0x4001, 0x4002, 0x811f,
        0x3c, 0x8002, 0x8123, 0x812b, 0x812d, 0x400c, 0x400e, 0x4010,
    };
    uint64_t bits = any_bits(f);

    switch (below(f, 8)) {
    case 0:
        return bits & 1 ? 0 : UINT64_MAX;
    case 1:
        return bits & 0x3ff;
    case 2:
        return bits | ~0xffULL;
    case 3:
        /* With its filter, and half of the time a low threshold */
        return (bits & (bits & 1 ? 0xe0000003ff000000 : 0xff000000)) |
               events[below(f, ARRAY_SIZE(events))];
    case 4:
        return SCRATCH_BASE + (bits & 0x3fff);
    case 5:
        return (uint32_t)bits;
    default:
        return bits;
    }
}

static void randomise_controls(Fuzzer *f)
{
    const Board *board = f->stub->board;
    uint64_t scr = any_bits(f) & (SCR_NS | SCR_EEL2 | SCR_FGTEN2);
    Controls *c = &f->controls;

    if (board->rme && scr & SCR_NS) {
        scr |= any_bits(f) & SCR_NSE;
    }
    *c = open_controls(scr);
    c->hcr |= any_bits(f) & (HCR_E2H | HCR_TGE | HCR_NV | HCR_NV1 | HCR_NV2);
    c->mdcr2 = any_bits(f);
    c->mdcr3 |= any_bits(f) & ~(MDCR_TPM | MDCR_NSPB1 | MDCR_NSPBE |
                                MDCR_TTRF | MDCR_NSTB(2) | MDCR_NSTBE);
    if (below(f, 4)) {
        c->mdcr2 &= ~(MDCR_TPM | MDCR_TPMS | MDCR_TTRF);
    } else {
        c->mdcr3 = any_bits(f);
        c->hdfgrtr = any_bits(f);
        c->hdfgwtr = any_bits(f);
    }
    queue_controls(f->stub, c);
}

static void queue_settings(Fuzzer *f, const uint64_t (*settings)[2],
                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        stub_queue(f->stub, f->stub->top_el, INSN_MSR(settings[i][0]),
                   settings[i][1]);
    }
}

/* Sampling needs several registers to agree, which chance seldom brings. */
static void start_sampling(Fuzzer *f)
{
    const uint64_t settings[][2] = {
        { PMBPTR_EL1, SCRATCH_BASE }, { PMBSR_EL1, 0 },
        { PMBLIMITR_EL1, (SCRATCH_BASE + 4 * KiB) | 1 },
        { PMSIRR_EL1, 0x101 }, { PMSICR_EL1, 0 }, { PMSFCR_EL1, 0 },
        { PMSCR_EL1, 0x3b },
    };

    queue_settings(f, settings, ARRAY_SIZE(settings));
}

/* The other registers keep their random values. */
static void start_tracing(Fuzzer *f)
{
    const uint64_t settings[][2] = {
        { TRBBASER_EL1, SCRATCH_BASE }, { TRBPTR_EL1, SCRATCH_BASE },
        { TRBSR_EL1, 0 },
        { TRBLIMITR_EL1, (SCRATCH_BASE + 4 * KiB) | below(f, 64) | 1 },
        { TRCVICTLR, SELECTOR_TRUE | TRCVICTLR_SSSTATUS },
        { TRFCR_EL1, 0x6b }, { TRFCR_EL2, 0x6b }, { OSLAR_EL1, 0 },
        { TRCPRGCTLR, 1 },
    };

    queue_settings(f, settings, ARRAY_SIZE(settings));
}

static void queue_random_step(Fuzzer *f)
{
    uint32_t encoding = g_array_index(f->encodings, uint32_t,
                                      below(f, f->encodings->len));
    uint64_t value = any_value(f);
    int el;

    do {
        el = below(f, 4);
    } while (!el_is_reachable(f->stub->board, &f->controls, el));

    /* A profiling buffer over the stub would overwrite the test's own guest. */
    if ((encoding == PMBPTR_EL1 || encoding == TRBPTR_EL1 ||
         encoding == TRBBASER_EL1) &&
        value >= RAM_BASE - 64 * MiB && value < SCRATCH_BASE) {
        value = SCRATCH_BASE;
    }

    switch (below(f, 8)) {
    case 0:
        stub_queue_code(f->stub, el, f->workload, 1 + below(f, 60));
        break;
    case 1:
        stub_queue(f->stub, el, INSN_MRS(encoding), 0);
        break;
    default:
        stub_queue(f->stub, el, INSN_MSR(encoding), value);
    }
}

/* Returns how many steps ran to their end. */
static unsigned run_batch(Fuzzer *f)
{
    const StepResult *results;
    unsigned completed = 0;
    size_t count;

    if (!f->traces) {
        start_sampling(f);
    }
    for (int round = 0; round < ROUNDS; round++) {
        randomise_controls(f);
        if (f->traces && !below(f, 4)) {
            start_tracing(f);
        }
        for (int i = 0; i < ROUND_STEPS; i++) {
            queue_random_step(f);
        }
    }
    count = stub_queue_code(f->stub, f->stub->top_el, f->workload, 1) + 1;

    results = stub_run(f->stub);
    for (size_t i = 0; i < count; i++) {
        if (!results[i].trap_el) {
            completed++;
        } else if (results[i].esr != ESR_UNDEFINED) {
            g_assert_cmphex(results[i].esr & ESR_CLASS_MASK, ==,
                            ESR_SYSREG_TRAP);
        }
    }
    return completed;
}

static bool has_samples(Stub *stub)
{
    uint8_t buffer[KiB];

    /* The workload itself stores only to the first 32 bytes. */
    qtest_memread(stub->qts, SCRATCH_BASE + 32, buffer, sizeof(buffer));
    return !buffer_is_zero(buffer, sizeof(buffer));
}

static void test_fuzz(const void *data)
{
    const Case *c = data;
    uint32_t seed = g_ascii_strtoull(g_getenv("BRBE_SEED") ?: "1", NULL, 0);
    g_autoptr(Stub) stub = stub_start(QEMU_DEBUG, c->board, c->cpu);
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed ^ g_str_hash(c->path));
    g_autoptr(GArray) encodings = g_array_new(false, false, sizeof(uint32_t));
    g_autofree char *messages = NULL;
    Fuzzer f = { stub, rand, encodings, .traces = strstr(c->cpu, "ete=on") };
    unsigned completed = 0;

    g_test_message("BRBE_SEED=%u", seed);
    list_encodings(&f);
    f.workload = stub_load_code(stub, workload, ARRAY_SIZE(workload));
    for (int batch = 0; batch < BATCHES; batch++) {
        completed += run_batch(&f);
        g_free(qtest_hmp(stub->qts, "info brbe"));
    }
    g_test_message("%u steps did not trap", completed);
    g_assert_cmpuint(completed, >, BATCHES * ROUNDS * ROUND_STEPS / 4);
    if (strstr(c->cpu, "spe=on") || f.traces) {
        g_assert_true(has_samples(stub));
    }

    messages = vm_stderr();
    g_assert_null(strstr(messages, "runtime error"));
    g_assert_cmpuint(strlen(messages), <, STDERR_LIMIT);
}

void add_fuzz_tests(void)
{
    static const Case cases[] = {
        { "/fuzz/el1", &board_el1, "brbe=on,spe=on" },
        { "/fuzz/el2", &board_el2,
          "brbe=on,spe=on,brbe-records=8,branch-predictor=dynamic" },
        { "/fuzz/el3", &board_el3,
          "brbe=on,spe=on,brbe-v1p1=off,profile-unknown=ones" },
        { "/fuzz/el2-el3", &board_el2_el3,
          "brbe=on,spe=on,profile-check=on,profile-unknown=random -seed 1" },
        { "/fuzz/rme", &board_rme, "brbe=on,spe=on,branch-predictor=dynamic" },
        { "/fuzz/host-time", &board_el2_el3, "brbe=on,pmu-exact=off" },
        { "/fuzz/late", &board_el2_el3,
          "brbe=on,spe=on,profile-sync=late,profile-check=on,"
          "branch-history=1,code-counts=profile" },
        { "/fuzz/random", &board_el2,
          "brbe=on,spe=on,profile-sync=random,pmu-skid=9 -seed 1" },
        { "/fuzz/newest", &board_el2_el3, NEWEST ",pmu-num-counters=31" },
        { "/fuzz/newest-random", &board_el2,
          NEWEST ",profile-check=on,profile-sync=random,"
          "profile-unknown=random -seed 1" },
        { "/fuzz/memory", &board_rme,
          NEWEST ",memory-model=on,profile-sync=random -seed 1" },
        { "/fuzz/icount", &board_el2_el3, "brbe=on,spe=on -icount shift=0" },
        { "/fuzz/trace", &board_el1, "ete=on,profile-unknown=ones" },
        { "/fuzz/trace-late", &board_el2,
          "ete=on,profile-sync=late,profile-check=on -icount shift=0" },
        { "/fuzz/trace-random", &board_rme,
          "ete=on,memory-model=on,profile-sync=random,profile-check=on,"
          "profile-unknown=random -seed 1" },
    };

    for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
        g_test_add_data_func(cases[i].path, &cases[i], test_fuzz);
    }
}
