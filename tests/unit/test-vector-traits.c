/*
 * The traits of floating-point and vector instructions, against a disassembler
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * usage: test-vector-traits OBJDUMP WORDS
 *
 * Arm defines each trait by the mnemonic and the operands (D14.1, D17.5.1 and
 * D17.6.6), so the text of a random instruction tells what it must be.
 */

#include <glib.h>
#include <glib/gstdio.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include "isa/classify.h"

#define JUDGED (INSN_FP | INSN_SIMD | INSN_SVE | INSN_SME | INSN_PREDICATED | \
                INSN_GATHER)
#define MAX_REPORTS 30
/* The loads and stores of FEAT_LRCPC3 and FEAT_LSFE */
#define NOT_IN_QEMU "^(ldapur|stlur|ldap1|stl1|(ld|st)b?f(add|m))"

static const char *objdump;
static unsigned words;

/* Keeps the compiled pattern at the place that uses it. */
#define REGEX(pattern) ({                                                   \
    static GRegex *regex;                                                   \
    regex = regex ?: g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, NULL);       \
})
#define HAS(text, pattern) g_regex_match(REGEX(pattern), text, 0, NULL)

static uint32_t random_word(GRand *rand)
{
    static const struct {
        uint32_t mask, value;
    } spaces[] = {
        { 0x0e000000, 0x0e000000 },     /* Advanced SIMD and floating-point */
        { 0x0e000000, 0x0c000000 },     /* their loads and stores */
        { 0x9e000000, 0x04000000 },     /* SVE */
        { 0xde000000, 0x44000000 },
        { 0x9e000000, 0x84000000 },     /* its loads and stores */
        { 0x9e000000, 0x80000000 },     /* SME */
        { 0xff000000, 0xc1000000 },
    };
    unsigned space = g_rand_int_range(rand, 0, G_N_ELEMENTS(spaces));
    uint32_t word = g_rand_int(rand);

    /* Many encodings want zeroes in their lowest fields. */
    word &= g_rand_boolean(rand) ? UINT32_MAX : g_rand_int(rand) | ~0x3ffU;
    return (word & ~spaces[space].mask) | spaces[space].value;
}

static FILE *disassemble_random_words(const char *dir)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autofree char *object = g_build_filename(dir, "words.o", NULL);
    FILE *assembler;

    g_setenv("OBJECT", object, true);
    g_setenv("OBJDUMP", objdump, true);
    assembler = popen("aarch64-linux-gnu-as -o \"$OBJECT\"", "w");
    for (unsigned i = 0; i < words; i++) {
        fprintf(assembler, ".inst 0x%x\n", random_word(rand));
    }
    g_assert_cmpint(pclose(assembler), ==, 0);
    return popen("\"$OBJDUMP\" -d -M no-aliases \"$OBJECT\" && rm \"$OBJECT\"",
                 "r");
}

static uint32_t scalable_traits(const char *text)
{
    bool governed = HAS(text, "^\\S+\\s+(\\{ ?)?z.*\\bpn?\\d+/[mz]") ||
                    HAS(text, "^st.*, pn?\\d+,");

    return INSN_SIMD | (HAS(text, "\\bz(a|t0)|^zero") ? INSN_SME : INSN_SVE) |
           (governed ? INSN_PREDICATED : 0) |
           (HAS(text, "^(ld|st).*\\[[^]]*\\bz\\d") ? INSN_GATHER : 0);
}

static uint32_t expected_traits(uint32_t word, const char *text)
{
    uint32_t fp = HAS(text, "^(f(?!irst)|bf|[su]cvtf)") ? INSN_FP : 0;
    /* In Arm's index of encodings, the scalar groups have bit 28 set. */
    bool is_scalar = word & 1 << 28 && !HAS(text, "^sha");

    if (HAS(text, "\\s.*\\b(z\\d|z[at]|pn?\\d)|^(setffr|zero)")) {
        return scalable_traits(text) | fp;
    }
    if (HAS(text, "^(ld|st)")) {
        return HAS(text, "^\\S+\\s+[bhsd]\\d") ? INSN_FP : INSN_SIMD;
    }
    if (!HAS(text, "\\s.*\\b[bhsdqv]\\d")) {
        return 0;
    }
    return fp | (is_scalar ? 0 : INSN_SIMD);
}

/* The widest element size, ignoring a tile of products and a shift's amounts */
static unsigned expected_esz(const char *text)
{
    static const char sizes[] = "bhsdq";
    bool first_only = HAS(text, "^(asr|lsl|lsr)\\s");
    g_autoptr(GMatchInfo) match = NULL;
    unsigned esz = 0;

    g_regex_match(REGEX("\\bz(?:a\\d+[hv]|\\d+)\\.\\K[bhsdq]"), text, 0,
                  &match);
    while (g_match_info_matches(match)) {
        int at;

        g_match_info_fetch_pos(match, 0, &at, NULL);
        esz = MAX(esz, strchr(sizes, text[at]) - sizes);
        if (first_only) {
            break;
        }
        g_match_info_next(match, NULL);
    }
    return esz;
}

static bool names_predicates(const char *text, const A64Predicate *p)
{
    g_autofree char *names = p->how == PREDICATION_COUNTER ?
        g_strdup_printf(", pn%u", p->reg) :
        HAS(text, "p\\d/m, p\\d/m") ?
        g_strdup_printf(", p%u/m, p%u", p->reg, p->second) :
        g_strdup_printf(", p%u", p->reg == p->second ? p->reg : 99);
    const char *found = strstr(text, names);

    return found && strchr("/,", found[strlen(names)]);
}

static bool is_right(uint32_t word, const char *text)
{
    A64Insn insn = a64_classify(word, false);

    return (insn.traits & JUDGED) == expected_traits(word, text) &&
           (!(insn.traits & INSN_PREDICATED) ||
            (insn.predicate.esz == expected_esz(text) &&
             names_predicates(text, &insn.predicate)));
}

static void test_sweep(void)
{
    g_autofree char *dir = g_dir_make_tmp(NULL, NULL);
    FILE *listing = disassemble_random_words(dir);
    unsigned judged = 0, wrong = 0;
    char line[256], text[sizeof(line)];
    uint32_t word;

    while (fgets(line, sizeof(line), listing)) {
        if (sscanf(line, "%*x: %x %255[^\n;]", &word, text) != 2 ||
            !g_ascii_islower(text[0]) || HAS(text, NOT_IN_QEMU)) {
            continue;
        }
        judged++;
        if (!is_right(word, text) && wrong++ < MAX_REPORTS) {
            A64Insn insn = a64_classify(word, false);

            g_test_message("%08x %s: traits 0x%x, not 0x%x; esz %u", word, text,
                           insn.traits & JUDGED, expected_traits(word, text),
                           insn.predicate.esz);
        }
    }
    g_assert_cmpint(pclose(listing), ==, 0);
    g_rmdir(dir);
    g_test_message("%u instructions", judged);
    g_assert_cmpuint(judged, >, words / 4);
    g_assert_cmpuint(wrong, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 3);
    objdump = argv[1];
    words = g_ascii_strtoull(argv[2], NULL, 10);
    g_test_add_func("/classify/vector-traits", test_sweep);
    return g_test_run();
}
