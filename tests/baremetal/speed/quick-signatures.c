/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A long block signs and authenticates as QEMU's helpers do, and a signature
 * depends on every bit of its inputs. Meant for pauth-quick=on.
 */
#include "hot.h"

/* Linux's upper range has 48 bits and ignores the top byte, leaving 7 bits. */
#define ADDRESS_BITS    48
#define FIELD_BITS      7
#define TCR_T1SZ(n)     BITS(n, 16)
#define TCR_TBI1        BIT(38)

#define TRIALS          1024
/* By chance 8 flips in 1,024 go unnoticed, and over 32 in under 1e-10 runs. */
#define MOST_MISSES     (4 * TRIALS >> FIELD_BITS)

typedef enum { POINTER, MODIFIER, KEY_LOW, KEY_HIGH, INPUTS } Input;

static uint64_t state = 1;

static uint64_t by_helper(bool is_key_b, uint64_t pointer, uint64_t modifier)
{
    if (is_key_b) {
        asm volatile("pacib %0, %1" : "+r"(pointer) : "r"(modifier));
    } else {
        asm volatile("pacia %0, %1" : "+r"(pointer) : "r"(modifier));
    }
    return pointer;
}

static const Frame *run(const void *code, uint64_t pointer, uint64_t modifier)
{
    return catch_with(spsr_for(0), code, (uint64_t[4]) { pointer, modifier });
}

static void check_agreement(bool is_key_b)
{
    const uint32_t *sign = signing_routines[is_key_b][0];
    const uint32_t *authenticate = signing_routines[is_key_b][1];
    unsigned differ = 0, refused = 0, accepted = 0;

    for (int round = 0; round < HOT_RUNS; round++) {
        uint64_t low = next_random(&state) >> 25;
        uint64_t pointer = round % 4 ? low : ~low;
        uint64_t modifier = next_random(&state), with_signature;
        const Frame *end;

        write_sysreg(apiakeylo_el1, next_random(&state));
        write_sysreg(apiakeyhi_el1, next_random(&state));
        write_sysreg(apibkeylo_el1, next_random(&state));
        write_sysreg(apibkeyhi_el1, next_random(&state));
        with_signature = by_helper(is_key_b, pointer, modifier);
        differ += run(sign, pointer, modifier)->x[30] != with_signature;
        end = run(authenticate, with_signature, modifier);
        refused += frame_ec(end) != EC_BRK || end->x[30] != pointer;
        end = run(authenticate, with_signature ^ BIT(48 + round % FIELD_BITS),
                  modifier);
        accepted += frame_ec(end) != EC_PAC_FAIL;
    }
    check_context("key %c", 'A' + is_key_b);
    check_eq(differ, 0, "inline signatures are the helper's");
    check_eq(refused, 0, "and pass inline authentication");
    check_eq(accepted, 0, "unless one of their bits is wrong");
}

static uint64_t signature_of(const uint64_t in[INPUTS])
{
    write_sysreg(apiakeylo_el1, in[KEY_LOW]);
    write_sysreg(apiakeyhi_el1, in[KEY_HIGH]);
    return by_helper(false, in[POINTER], in[MODIFIER]) ^ in[POINTER];
}

/* Add to @misses each bit of @input whose flip leaves the signature alone. */
static void flip_each_bit(uint64_t in[INPUTS], Input input, unsigned misses[64])
{
    uint64_t signature = signature_of(in);

    for (int bit = 0; bit < (input == POINTER ? ADDRESS_BITS : 64); bit++) {
        in[input] ^= BIT(bit);
        misses[bit] += signature_of(in) == signature;
        in[input] ^= BIT(bit);
    }
}

/* Like a kernel's return addresses and stack pointers, most bits never vary. */
static void check_flips(Input input, bool has_keys)
{
    static const char *const names[] = {
        "pointer", "modifier", "key's low half", "key's high half",
    };
    const uint64_t kernel = 0xffff800080000000;
    unsigned misses[64] = { 0 }, worst = 0;

    for (int trial = 0; trial < TRIALS; trial++) {
        uint64_t in[INPUTS] = {
            kernel | (next_random(&state) & 0xfffffc),
            kernel | (next_random(&state) & 0xffffff0),
            has_keys * next_random(&state), has_keys * next_random(&state),
        };

        flip_each_bit(in, input, misses);
    }
    for (int bit = 0; bit < 64; bit++) {
        worst = misses[bit] > misses[worst] ? (unsigned)bit : worst;
    }
    check_context("%s keys", has_keys ? "random" : "zero");
    check(misses[worst] <= MOST_MISSES,
          "a flip in the %s is noticed; at worst, bit %u is missed %u times",
          names[input], worst, misses[worst]);
}

int main(void)
{
    modify_sysreg(sctlr_el1, 0, SCTLR_ENIA | SCTLR_ENIB);
    modify_sysreg(tcr_el1, TCR_T1SZ(63),
                  TCR_T1SZ(64 - ADDRESS_BITS) | TCR_TBI1);
    check_agreement(false);
    check_agreement(true);
    for (Input input = 0; input < INPUTS; input++) {
        check_flips(input, true);
        check_flips(input, false);
    }
    return 0;
}
