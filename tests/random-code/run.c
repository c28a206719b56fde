/*
 * Running the program of a seed, and handling its exceptions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "harness.h"

#define ROUNDS          24
#define FUEL            120
#define RESTART_FUEL    40
#define MAX_EXCEPTIONS  48      /* in a round */

#define SPSR_NZCV       BITS(0xf, 28)
#define SPSR_BTYPE      BITS(3, 10)
#define SPSR_EL1T       4

#define FSC_KIND        0x3c
#define FSC_TRANSLATION 0x04
#define FSC_PERMISSION  0x0c
#define FSC_ALIGNMENT   0x20

/* 32 vectors and 17 predicates fit in 35 vectors of at most 256 bytes. */
#define VECTOR_WORDS(bytes) (35 * (bytes) / 8)

bool verbose;

static uint64_t digest;
static uint64_t vectors[VECTOR_WORDS(256)] __attribute__((aligned(16)));
static unsigned vector_bytes;
static uint64_t round_level;    /* SPSR.M */
static unsigned round_exceptions;

static struct {
    uint64_t by_class[64], data_aborts[FSC_KIND + 1];
    uint64_t from_el0, from_el1, upper_half, fuel;
} totals;

void record(const char *name, const uint64_t *values, unsigned count)
{
    uint64_t sum = digest;

    for (unsigned i = 0; i < count; i++) {
        sum = (sum ^ values[i]) * 0x9e3779b97f4a7c15;
        sum ^= sum >> 32;
    }
    digest = sum;

    for (unsigned i = 0; verbose && i < count; i++) {
        if (i % 4 == 0) {
            print("  %s[%u]", name, i);
        }
        print(" %016lx%s", values[i], i % 4 == 3 || i + 1 == count ? "\n" : "");
    }
}

static void record_registers(const Registers *registers)
{
    const uint64_t others[] = {
        registers->sp, read_sysreg(fpsr), read_sysreg(fpcr),
        read_sysreg(tpidr_el0),
    };
    unsigned words = vector_bytes / 8, predicate_bytes = 17 * words;

    record("x", registers->x, ARRAY_SIZE(registers->x));
    record("sp,fpsr,fpcr,tpidr", others, ARRAY_SIZE(others));

    vectors[32 * words + predicate_bytes / 8] = 0;
    store_vectors(vectors);
    if (verbose) {
        for (unsigned i = 0; i < 32; i++) {
            char name[] = { 'z', '0' + i / 10, '0' + i % 10, 0 };

            record(name, vectors + i * words, words);
        }
    } else {
        record("z", vectors, 32 * words);
    }
    record("p,ffr", vectors + 32 * words, predicate_bytes / 8 + 1);
}

static void record_exception(const Registers *registers, uint64_t esr)
{
    unsigned class = esr >> 26 & 0x3f;
    bool has_address = class >= EC_IABORT_LOWER && class <= EC_DABORT;
    const uint64_t syndrome[] = {
        esr, registers->pc, has_address ? read_sysreg(far_el1) : 0,
        registers->pstate,
    };

    record("esr,elr,far,spsr", syndrome, ARRAY_SIZE(syndrome));
    record_registers(registers);

    totals.by_class[class]++;
    if (class == EC_DABORT || class == EC_DABORT_LOWER) {
        totals.data_aborts[esr & FSC_KIND]++;
    }
    totals.from_el1 += !!(registers->pstate & SPSR_EL1T);
    totals.from_el0 += !(registers->pstate & SPSR_EL1T);
    totals.upper_half += registers->pc >> 63;
}

static void start_function(Registers *registers)
{
    uint64_t window = random_window();

    registers->pc = window + 4 * program.entry[below(FUNCTIONS)];
    registers->x[X_LINK] = window;
    registers->pstate = (registers->pstate & SPSR_NZCV) | SPSR_DAIF |
                        round_level;
}

/*
 * Many random vector encodings are undefined. Each gets another draw, so that
 * its block can run through once it is hot.
 */
static void redraw_if_vector(uint64_t pc)
{
    int position = space_position(pc);
    uint32_t word = position < 0 ? 0 : program.code[position];

    if ((word >> 25 & 7) == 7 || (word >> 25 & 0xf) == 2) {
        /* Bits 4:0 stay, since they name a register that is not locked. */
        space_patch(position, (random_vector_word() & ~31) | (word & 31));
    }
}

bool on_exception(Registers *registers)
{
    uint64_t esr = read_sysreg(esr_el1);

    record_exception(registers, esr);
    registers->pstate &= ~SPSR_BTYPE;

    switch (esr >> 26 & 0x3f) {
    case EC_SVC:
        if ((uint16_t)esr == SVC_END) {
            /* A function that returns early is followed by another. */
            registers->x[X_FUEL] -= RESTART_FUEL;
            totals.fuel -= RESTART_FUEL;
            if ((int64_t)registers->x[X_FUEL] < 0) {
                return false;
            }
            start_function(registers);
        } else if ((uint16_t)esr == SVC_TO_EL1) {
            registers->pstate |= SPSR_EL1T;
        } else if ((uint16_t)esr == SVC_BACK) {
            registers->pstate = (registers->pstate & ~SPSR_EL1T) | round_level;
        }
        break;
    case EC_BTI:
        break;
    case EC_IABORT:
    case EC_IABORT_LOWER:
    case EC_PC_ALIGN:
        if ((esr & FSC_KIND) == FSC_PERMISSION &&
            space_position(registers->pc) >= 0) {
            /* The round goes on, since a TLBI may be just ahead. */
            space_allow_execution(registers->pc);
            return true;
        }
        start_function(registers);
        break;
    case EC_UNKNOWN:
        redraw_if_vector(registers->pc);
        /* fall through */
    default:
        registers->pc += 4;
    }
    profiling_rearm();
    return ++round_exceptions < MAX_EXCEPTIONS;
}

static void run_round(void)
{
    uint64_t window = random_window();
    Registers registers;

    for (unsigned i = 0; i < ARRAY_SIZE(registers.x); i++) {
        registers.x[i] = random_value(INTEGER);
    }
    registers.x[X_POOL] = window + PAGE_POOL * PAGE_SIZE;
    registers.x[X_BASE] = random_data_address();
    registers.x[X_BASE + 1] = random_data_address();
    registers.x[X_FUEL] = FUEL;
    registers.sp = window + (PAGE_STACK + STACK_PAGES) * PAGE_SIZE - 256;
    registers.pstate = random_bits();
    round_level = program.visits_el0 && !one_in(4) ? 0 : SPSR_EL1T;
    round_exceptions = 0;
    start_function(&registers);

    write_sysreg(fpcr, random_fpcr());
    write_sysreg(fpsr, random_fpsr());
    profiling_rearm();
    enter_program(&registers);
    totals.fuel += FUEL - registers.x[X_FUEL];
}

static void reset_registers(const uint64_t *pool)
{
    /* ZCR_EL1 */
    write_sysreg(S3_0_C1_C2_0, ONE_OF(0, 0, 0, 1, 1, 1, 2, 3, 3, 7, 15));
    asm volatile("rdvl %x0, #1" : "=r"(vector_bytes));
    for (unsigned i = 0; i < VECTOR_WORDS(vector_bytes); i++) {
        vectors[i] = pool[below(PAGE_SIZE / 8)];
    }
    load_vectors(vectors);

    write_sysreg(apiakeylo_el1, random_bits());
    write_sysreg(apiakeyhi_el1, random_bits());
    write_sysreg(apibkeylo_el1, random_bits());
    write_sysreg(apibkeyhi_el1, random_bits());
    write_sysreg(apdakeylo_el1, random_bits());
    write_sysreg(apdakeyhi_el1, random_bits());
    write_sysreg(apdbkeylo_el1, random_bits());
    write_sysreg(apdbkeyhi_el1, random_bits());
    write_sysreg(apgakeylo_el1, random_bits());
    write_sysreg(apgakeyhi_el1, random_bits());
    write_sysreg(tpidr_el0, 0);
    write_sysreg(sctlr_el1, random_sctlr());
    write_sysreg(tcr_el1, random_tcr());
    mmu_flush();
}

static void print_program(void)
{
    for (unsigned i = 0; i < CODE_WORDS; i++) {
        if (program.code[i]) {
            print("code %04x %08x\n", 4 * i, program.code[i]);
        }
    }
}

void run_seed(uint64_t seed)
{
    uint64_t of_registers;

    seed_choices(seed);
    generate_program();
    if (verbose) {
        print_program();
    }
    reset_registers(space_load());

    digest = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (verbose) {
            print("round %u\n", round);
        }
        if (round % 2) {
            space_refill_pool();
        }
        run_round();
    }
    of_registers = digest;
    digest = 0;
    space_record();
    print("seed %lu registers %016lx memory %016lx\n", seed, of_registers,
          digest);
}

void print_totals(void)
{
    const uint64_t *by_class = totals.by_class, *aborts = totals.data_aborts;
    const struct {
        const char *name;
        uint64_t count;
    } rows[] = {
        { "calls, returns and open loops", totals.fuel },
        { "exceptions from EL0", totals.from_el0 },
        { "exceptions from EL1", totals.from_el1 },
        { "exceptions from the upper half", totals.upper_half },
        { "undefined instructions", by_class[EC_UNKNOWN] },
        { "BRK instructions", by_class[EC_BRK] },
        { "wrong landing pads", by_class[EC_BTI] },
        { "failed authentications", by_class[EC_PAC_FAIL] },
        { "instruction aborts",
          by_class[EC_IABORT] + by_class[EC_IABORT_LOWER] },
        { "misaligned PCs", by_class[EC_PC_ALIGN] },
        { "data translation faults", aborts[FSC_TRANSLATION] },
        { "data permission faults", aborts[FSC_PERMISSION] },
        { "data alignment faults", aborts[FSC_ALIGNMENT] },
    };

    for (unsigned i = 0; i < ARRAY_SIZE(rows); i++) {
        print("total %lu %s\n", rows[i].count, rows[i].name);
    }
}
