/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs random floating-point, vector and hash instructions on random and edge
 * values, and prints a hash of the outcomes for each group of encodings, to be
 * compared with stock QEMU's. The groups include invalid encodings.
 *
 * Arguments: seed=N; count=N instructions of each group; "verbose" to print
 * the hash after each instruction.
 */
#include "runtime.h"
#include "random.h"
#include "registers.h"

#define MAX_VECTOR      256
#define RUNS            12      /* of each instruction */
#define POOL_WORDS      4096
#define EC_UNKNOWN      0x00
#define EC_SVC32        0x11
#define EC_SVC64        0x15
#define SPSR_A32_USER   0x1d0
#define FPCR_FIZ_AH_NEP 7ul
#define FPCR_MODES      BITS(0xf, 22)   /* the rounding mode, FZ and DN */
#define CPACR_ZEN_EL0   BIT(17)
#define CPACR_FPEN_EL0  BIT(21)
#define SCTLR_ALIGN     BIT(1)
#define SCTLR_BIG_EL0   BIT(24)

#define LDP_Q0_Q1_X0    0xad400400
#define SVC_A32         0xef000000
#define SVC_A64         0xd4000001

#define CODE            WINDOW(0)
#define DATA            WINDOW(2)       /* two pages, between two holes */

typedef struct Group {
    const char *name;
    uint32_t fixed, varying;
    enum { REGISTERS, MEMORY, AFTER_LOAD, A32 } kind;
} Group;

/* General registers are x0 to x3. In an access the base is x0 or x1. */
static const Group groups[] = {
    { "fp-one-source",      0x1e204000, 0x004783ff, REGISTERS },
    { "fp-round",           0x1e244000, 0x004383ff, REGISTERS },
    { "fp-two-sources",     0x1e200800, 0x005f73ff, REGISTERS },
    { "fp-multiply",        0x1e200800, 0x005f13ff, REGISTERS },
    { "fp-three-sources",   0x1f000000, 0x007fffff, REGISTERS },
    { "fp-compare",         0x1e202000, 0x005f03f8, REGISTERS },
    { "fp-integer",         0x1e200000, 0x805d0063, REGISTERS },
    { "fp-from-integer",    0x1e220000, 0x8041007f, REGISTERS },
    { "fp-fixed",           0x1e00f800, 0x805b0463, REGISTERS },
    { "simd-scalar",        0x5e200800, 0x20c1f3ff, REGISTERS },
    { "simd-fp-same",       0x0e20c400, 0x60df3bff, REGISTERS },
    { "simd-same",          0x0e208400, 0x60df3bff, REGISTERS },
    { "simd-doubling",      0x0e20b400, 0x60c1003f, REGISTERS },
    { "simd-doubling-by",   0x0f00c000, 0x40f1183f, REGISTERS },
    { "simd-different",     0x0e200000, 0x60dff3ff, REGISTERS },
    { "simd-misc",          0x0e200800, 0x60c1f3ff, REGISTERS },
    { "simd-convert",       0x0e218800, 0x60c073ff, REGISTERS },
    { "simd-across",        0x0e300800, 0x60c1f3ff, REGISTERS },
    { "simd-permute",       0x0e000800, 0x40df73ff, REGISTERS },
    { "simd-extract",       0x2e000000, 0x401f7bff, REGISTERS },
    { "simd-table",         0x0e000000, 0x401f73ff, REGISTERS },
    { "simd-shift",         0x0f008400, 0x607f3bff, REGISTERS },
    { "simd-fixed",         0x0f20e400, 0x605f1bff, REGISTERS },
    { "simd-by-element",    0x0f000000, 0x60fffbff, REGISTERS },
    { "simd-dot",           0x0e809400, 0x601f03ff, REGISTERS },
    { "sha-three",          0x5e000000, 0x001f73ff, REGISTERS },
    { "sha-two",            0x5e280800, 0x000033ff, REGISTERS },
    { "crc",                0x1ac04000, 0x80031c63, REGISTERS },
    { "sve-integer",        0x04000000, 0x00df1fff, REGISTERS },
    { "sve-multiply-add",   0x04004000, 0x00df3fff, REGISTERS },
    { "sve-select",         0x0520c000, 0x00df3fff, REGISTERS },
    { "sve-compare",        0x24000000, 0x00dfbfff, REGISTERS },
    { "sve-compare-signed", 0x25000000, 0x00dfbfff, REGISTERS },
    { "sve-compare-unsigned", 0x24200000, 0x00dfffff, REGISTERS },
    { "sve-dot",            0x44800000, 0x003f07ff, REGISTERS },
    { "sve-fp",             0x65800000, 0x005f0fff, REGISTERS },
    { "sve-fp-predicated",  0x65808000, 0x004f1fff, REGISTERS },
    { "sve-fp-multiply-add", 0x65a00000, 0x005fffff, REGISTERS },
    { "sve-fp-indexed",     0x64a00000, 0x005f27ff, REGISTERS },
    { "sve-fp-unary",       0x6580a000, 0x005f1fff, REGISTERS },
    { "structures",         0x0c000000, 0x40c0fc3f, MEMORY },
    { "structures-by-x2",   0x0c820000, 0x4041cc3f, MEMORY },
    { "structures-by-size", 0x0c9f0000, 0x4040cc3f, MEMORY },
    { "sve-ld1",            0xa4024000, 0x01e11c3f, MEMORY },
    { "sve-ld1-immediate",  0xa400a000, 0x01ef1c3f, MEMORY },
    { "sve-ld1r",           0x84408000, 0x01bf7c3f, MEMORY },
    { "sve-st1",            0xe4024000, 0x01e11c3f, MEMORY },
    { "sve-st1-immediate",  0xe400e000, 0x01ef1c3f, MEMORY },
    { "sve-by-xzr",         0xa41f4000, 0x41e01c3f, MEMORY },
    { "after-load",         0x4e208400, 0x20c31863, AFTER_LOAD },
    { "a32-vfp",            0xee000a00, 0x00fff1ef, A32 },
    { "a32-neon",           0xf2000c00, 0x017ff3ff, A32 },
    { "a32-convert",        0xf3bb0000, 0x0040f7ef, A32 },
};

enum { SINGLES, DOUBLES, INTEGERS, KINDS };
enum { NO_EDGES, FEW_EDGES, MANY_EDGES, DENSITIES };

static uint64_t pools[KINDS][DENSITIES][POOL_WORDS];
static uint64_t predicates[POOL_WORDS];
static uint32_t code[PAGE_SIZE / 4] PAGE_ALIGNED;
static uint64_t data[2 * PAGE_SIZE / 8] PAGE_ALIGNED;
static uint64_t seed, hash;

static uint64_t below(uint64_t limit)
{
    return next_random(&seed) % limit;
}

#define ONE_OF(...) ({                                                  \
    const uint64_t choices_[] = { __VA_ARGS__ };                        \
    choices_[below(ARRAY_SIZE(choices_))];                              \
})

static uint64_t random_float(int exponent_bits, int fraction_bits, bool is_edge)
{
    uint64_t top = BIT(exponent_bits) - 1, bias = top / 2;
    uint64_t ones = BIT(fraction_bits) - 1;
    uint64_t exponent = bias - 4 + below(12), fraction = below(ones + 1);

    if (is_edge) {
        /* Around underflow, overflow, and the limits of the other types */
        exponent = ONE_OF(0, 0, 0, 1, 1, 2, bias / 2, bias / 2 + 1, bias - 1,
                          bias - 1, bias, bias + 1, bias + fraction_bits,
                          bias + 30, bias + 31, bias + 32, bias + 62, bias + 63,
                          bias + 64, bias - 127, bias - 126, bias + 127,
                          bias + bias / 2, top - 1, top);
        fraction = ONE_OF(0, 0, 0, 1, ones, ones, ones / 2 + 1, fraction);
    } else if (below(2)) {
        /* Short fractions give exact results, and ties. */
        fraction &= ~(ones >> below(6));
    }
    return (below(2) << exponent_bits | exponent) << fraction_bits | fraction;
}

static uint64_t random_lanes(bool is_edge)
{
    int bits = 8 << below(4);
    uint64_t top = BIT(bits - 1), mask = 2 * top - 1, word = 0;

    for (int i = 0; i < 64; i += bits) {
        uint64_t lane = next_random(&seed);

        if (is_edge) {
            lane = ONE_OF(0, 1, -1, top, top, top - 1, below(70), -below(70),
                          BIT(bits / 2) - below(2), top >> bits / 2,
                          lane >> below(64));
        }
        word |= (lane & mask) << i;
    }
    return word;
}

static void fill_pools(void)
{
    for (int i = 0; i < POOL_WORDS; i++) {
        for (int density = 0; density < DENSITIES; density++) {
            unsigned in_32 = density == MANY_EDGES ? 28 : density;

            pools[SINGLES][density][i] = random_float(8, 23, below(32) < in_32);
            pools[SINGLES][density][i] |=
                random_float(8, 23, below(32) < in_32) << 32;
            pools[DOUBLES][density][i] =
                random_float(11, 52, below(32) < in_32);
            pools[INTEGERS][density][i] = random_lanes(below(32) < in_32);
        }
        predicates[i] = i < POOL_WORDS / 4 ? UINT64_MAX :
            ONE_OF(0, UINT64_MAX, BIT(below(64)), BIT(below(64)) - 1,
                   next_random(&seed));
    }
    memcpy(data, pools[INTEGERS][FEW_EDGES], sizeof(data));
}

static void add_to_hash(const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ words[i]) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
}

/* Often close to the end of a page */
static uint64_t random_address(void)
{
    return (uint64_t)DATA + ONE_OF(below(2 * PAGE_SIZE), 16 * below(512),
                                   below(3) * PAGE_SIZE - below(80));
}

/* Run CODE at EL0, now and then with a control that calls for QEMU's ops. */
static const Frame *enter_code(const Group *group, const uint64_t args[4])
{
    uint64_t spsr = group->kind == A32 ? SPSR_A32_USER : spsr_for(0);
    uint64_t cpacr, sctlr;
    const Frame *frame;

    if (below(16)) {
        return catch_with(spsr, CODE, args);
    }
    cpacr = read_sysreg(cpacr_el1);
    sctlr = read_sysreg(sctlr_el1);
    write_sysreg(cpacr_el1,
                 cpacr & ~ONE_OF(0, 0, CPACR_ZEN_EL0, CPACR_FPEN_EL0));
    write_sysreg(sctlr_el1, sctlr | ONE_OF(0, SCTLR_ALIGN, SCTLR_BIG_EL0));
    frame = catch_with(spsr, CODE, args);
    write_sysreg(sctlr_el1, sctlr);
    write_sysreg(cpacr_el1, cpacr);
    return frame;
}

/* Run CODE once, hash the outcome, and return the exception's class. */
static unsigned run_once(const Group *group, unsigned vector_bytes)
{
    static uint64_t z[32 * MAX_VECTOR / 8], p[16 * MAX_VECTOR / 64];
    const uint64_t *pool = pools[below(KINDS)][below(DENSITIES)];
    const uint64_t *values = pool + below(POOL_WORDS - ARRAY_SIZE(z));
    uint64_t args[4] = { values[0], values[1], values[2], values[3] };
    const Frame *frame;

    if (group->kind == MEMORY || group->kind == AFTER_LOAD) {
        args[0] = random_address();
        args[1] = random_address();
        args[2] = below(8);
        args[3] = -below(8);
    }
    write_sysreg(fpcr, next_random(&seed) &
                       ONE_OF(0, 0, 0, BIT(24), FPCR_MODES, FPCR_FIZ_AH_NEP,
                              FPCR_MODES | FPCR_FIZ_AH_NEP));
    write_sysreg(fpsr, 0);
    if (below(4)) {
        raise_inexact();
    }
    load_vectors(values, predicates + below(POOL_WORDS - ARRAY_SIZE(p)));
    frame = enter_code(group, args);
    store_vectors(z, p);

    add_to_hash(z, 32 * vector_bytes / 8);
    add_to_hash(p, 16 * vector_bytes / 64);
    add_to_hash(frame->x, 4);
    add_to_hash((uint64_t[]) { frame->spsr, frame->esr, frame->far,
                               read_sysreg(fpsr) }, 4);
    return frame_ec(frame);
}

static void run_group(const Group *group, unsigned count, bool is_verbose)
{
    unsigned completed = 0;

    hash = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned quadwords = ONE_OF(1, 2, 4, 4, 1 + below(16));
        uint32_t insn = group->fixed | (next_random(&seed) & group->varying);
        uint32_t *next = code;

        write_sysreg(zcr_el1, quadwords - 1);
        if (group->kind == AFTER_LOAD) {
            *next++ = LDP_Q0_Q1_X0;
        }
        *next++ = insn;
        *next = group->kind == A32 ? SVC_A32 : SVC_A64;
        asm volatile("dc cvau, %0; dsb ish; ic iallu; dsb ish; isb"
                     : : "r"(code) : "memory");
        for (int run = 0; run < RUNS; run++) {
            unsigned ec = run_once(group, 16 * quadwords);

            completed += ec == EC_SVC64 || ec == EC_SVC32;
            if (ec == EC_UNKNOWN) {
                break;
            }
        }
        if (group->kind == MEMORY) {
            add_to_hash(data, ARRAY_SIZE(data));
        }
        if (is_verbose) {
            print("# %08x at %u bits: %016lx\n", insn, 128 * quadwords, hash);
        }
    }
    print("# %s: %u completed, hash %016lx\n", group->name, completed, hash);
}

int main(void)
{
    seed = arg_value("seed", 1);
    fill_pools();
    mmu_map(CODE, code, MAP_CODE);
    mmu_map(DATA, data, MAP_DATA);
    mmu_map(DATA + PAGE_SIZE, (char *)data + PAGE_SIZE, MAP_DATA);
    for (size_t i = 0; i < ARRAY_SIZE(groups); i++) {
        run_group(&groups[i], arg_value("count", 1000), has_arg("verbose"));
    }
    return 0;
}
