/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A program is a loop over random pieces. Each piece reaches the next one at
 * any EL and whatever the handlers make of its exceptions, so every program
 * ends. Conditions and ELs change from round to round.
 */
#include <stdbool.h>
#include <stdint.h>
#include "generate.h"
#include "layout.h"
#include "sysregs.h"

#define DUMPS_PER_ROUND 80
#define MIN_PIECES      25      /* between dumps */

enum { X_VALUE, X_TARGET, X_MODIFIER, X_COUNT, X_LINK = 30, X_SP = 31 };

enum {
    ADR = 0x10000000,
    B = 0x14000000,
    B_COND = 0x54000000,
    NOP_LIKE = 0x11000484,      /* add w4, w4, #1 */
    COND_NE = 1,
};

#define BL              0x94000000
#define BR              0xd61f0000
#define BRK             0xd4200000
#define SVC             0xd4000001
#define MSR             0xd5000000
#define PACIA           0xdac10000
#define SUBS_1          0xf1000400

typedef struct Program {
    GArray *words;
    GRand *rand;
} Program;

static uint32_t below(Program *p, int32_t limit)
{
    return g_rand_int_range(p->rand, 0, limit);
}

static bool chance(Program *p, unsigned percent)
{
    return below(p, 100) < percent;
}

/* Each bit of @mask, with a chance of @percent. */
static uint64_t some_of(Program *p, uint64_t mask, unsigned percent)
{
    uint64_t bits = 0;

    for (int i = 0; i < 64; i++) {
        if (mask & BIT(i) && chance(p, percent)) {
            bits |= BIT(i);
        }
    }
    return bits;
}

#define ONE_OF(p, array) ((array)[below(p, G_N_ELEMENTS(array))])

static void emit(Program *p, uint32_t word)
{
    word = GUINT32_TO_LE(word);
    g_array_append_val(p->words, word);
}

/* A distance in instructions, as a @width-bit field at bit @low. */
static uint32_t offset(int distance, int low, int width)
{
    return BITS((uint64_t)distance, 0, width) << low;
}

static void emit_adr(Program *p, int reg, int distance)
{
    emit(p, ADR | offset(distance, 5, 19) | reg);
}

static void emit_move(Program *p, int reg, uint64_t value)
{
    emit(p, 0xd2800000 | BITS(value, 0, 16) << 5 | reg);
    for (int part = 1; part < 4; part++) {
        uint32_t bits = BITS(value, part * 16, 16);

        if (bits) {
            emit(p, 0xf2800000 | part << 21 | bits << 5 | reg);
        }
    }
}

static void emit_write(Program *p, uint32_t reg, uint64_t value)
{
    emit_move(p, X_VALUE, value);
    emit(p, MSR | reg << 5 | X_VALUE);
}

static void emit_filler(Program *p, int count)
{
    while (count--) {
        emit(p, NOP_LIKE);
    }
}

/* Gives X_VALUE two random bits, and the flags random values. */
static void emit_shuffle(Program *p)
{
    const uint32_t eor = 0xca000000 | R_RANDOM << 16 | R_RANDOM << 5 | R_RANDOM;

    emit(p, eor | 13 << 10);
    emit(p, eor | 1 << 22 | 7 << 10);
    emit(p, eor | 17 << 10);
    emit(p, 0x92400400 | R_RANDOM << 5 | X_VALUE);      /* and #3 */
    emit(p, 0xf100041f | X_VALUE << 5);                 /* cmp #1 */
}

static void emit_conditional(Program *p, int distance)
{
    static const uint32_t cb_conditions[] = { 0, 1, 2, 3, 6, 7 };
    uint32_t cb = ONE_OF(p, cb_conditions) << 21 | offset(distance, 5, 9);
    uint32_t wide = below(p, 2) << 31, negated = below(p, 2) << 24;

    switch (below(p, 6)) {
    case 0:     /* B.cond and BC.cond, with AL and NV */
        emit(p, B_COND | offset(distance, 5, 19) | below(p, 32));
        break;
    case 1:     /* CBZ, CBNZ */
        emit(p, 0x34000000 | wide | negated | offset(distance, 5, 19));
        break;
    case 2:     /* TBZ, TBNZ */
        emit(p, 0x36000000 | wide | negated | below(p, 32) << 19 |
                offset(distance, 5, 14) | R_RANDOM);
        break;
    case 3:     /* CB<cc> with a register */
        emit(p, 0x74000000 | wide | cb | X_SP << 16);
        break;
    case 4:     /* CBB<cc>, CBH<cc> */
        emit(p, 0x74008000 | cb | X_SP << 16 | below(p, 2) << 14);
        break;
    default:    /* CB<cc> with an immediate */
        emit(p, 0x75000000 | wide | cb | below(p, 4) << 15);
    }
}

static void piece_forward(Program *p)
{
    int skipped = 1 + below(p, 3);

    emit_shuffle(p);
    emit_conditional(p, 1 + skipped);
    emit_filler(p, skipped);
}

static void piece_backward(Program *p)
{
    emit_shuffle(p);
    emit(p, B | 2);
    emit(p, B | 2);
    emit_conditional(p, -1);
}

static void piece_loop(Program *p)
{
    int body = below(p, 4);

    emit_move(p, X_COUNT, 1 + below(p, chance(p, 2) ? 1000 : 5));
    emit_filler(p, body);
    emit(p, SUBS_1 | X_COUNT << 5 | X_COUNT);
    emit(p, B_COND | offset(-1 - body, 5, 19) | COND_NE);
}

static void piece_direct(Program *p)
{
    int skipped = below(p, 3);

    emit(p, (chance(p, 50) ? B : BL) | (1 + skipped));
    emit_filler(p, skipped);
}

static void piece_indirect(Program *p)
{
    int reg = chance(p, 50) ? X_TARGET : X_LINK;
    int skipped = below(p, 3);

    emit_adr(p, reg, 2 + skipped);
    emit(p, BR | below(p, 3) << 21 | reg << 5);     /* BR, BLR, RET */
    emit_filler(p, skipped);
}

static void piece_authenticated(Program *p)
{
    static const struct {
        uint32_t sign, branch;
    } forms[] = {
        { PACIA | X_MODIFIER << 5, 0xd71f0bc0 | X_MODIFIER },   /* BRAA */
        { PACIA | X_MODIFIER << 5, 0xd73f0bc0 | X_MODIFIER },   /* BLRAA */
        { 0xdac123e0, 0xd61f0bdf },                             /* BRAAZ */
        { 0xdac123e0, 0xd63f0bdf },                             /* BLRAAZ */
        { PACIA | X_SP << 5, 0xd65f0bff },                      /* RETAA */
    };
    unsigned form = below(p, G_N_ELEMENTS(forms));
    uint32_t key = below(p, 2) << 10;

    emit_adr(p, X_LINK, 5);
    emit(p, forms[form].sign | key | X_LINK);
    /* Now and then, spoil the signature with eor x30, x30, #1 << 54. */
    emit(p, chance(p, 5) ? 0xd24a03de : NOP_LIKE);
    emit(p, forms[form].branch | key);
    emit_filler(p, 1);
}

static void piece_straight(Program *p)
{
    static const uint32_t block_enders[] = {
        0xd5033fdf,     /* isb */
        0xd50330ff,     /* sb */
        0xd503203f,     /* yield */
    };

    emit_filler(p, below(p, chance(p, 3) ? 700 : 8));
    emit(p, chance(p, 30) ? ONE_OF(p, block_enders) : NOP_LIKE);
}

static void piece_exception(Program *p)
{
    static const uint32_t causes[] = {
        SVC, SVC + 1, SVC + 2, BRK,
        0x00000000,     /* udf */
        0x1e604000,     /* fmov d0, d0 */
        0xf8401003,     /* ldur x3, [x0, #1], misaligned for a device */
        0xd50347ff,     /* msr daifclr, #7 */
    };

    /* No PSCI function has this number. */
    emit_move(p, X_VALUE, 0);
    emit_filler(p, below(p, 3));
    emit(p, ONE_OF(p, causes));
}

/* To a misaligned address, or to one beyond the physical address size. */
static void piece_bad_jump(Program *p)
{
    emit_move(p, X_TARGET, chance(p, 50) ? PROGRAM_BASE + 2 : BIT(54));
    emit_adr(p, R_RESUME, 2);
    emit(p, BR | below(p, 3) << 21 | X_TARGET << 5);
}

static void write_brbcr(Program *p, uint32_t reg)
{
    uint64_t enables = BRBCR_E0BRE | BRBCR_EXBRE | BRBCR_CC | BRBCR_MPRED |
                       BRBCR_ERTN | BRBCR_EXCEPTION;

    emit_write(p, reg, some_of(p, enables, 82) | some_of(p, BRBCR_FZP, 50) |
                       BRBCR_TS_VIRTUAL);
}

static void write_brbfcr(Program *p)
{
    uint64_t types = some_of(p, BRBFCR_TYPES, chance(p, 50) ? 100 : 60);

    emit_write(p, BRBFCR_EL1,
               (chance(p, 25) ? types ^ BRBFCR_TYPES ^ BRBFCR_ENI : types) |
               some_of(p, BRBFCR_PAUSED, 6) | some_of(p, BRBFCR_BANK1, 50));
}

static void inject(Program *p)
{
    static const RecordType types[] = {
        TYPE_DIRECT, TYPE_RETURN, TYPE_CONDITIONAL, TYPE_CALL, TYPE_IRQ,
    };
    uint64_t fields = BRBINF_CCU | BRBINF_CC | BRBINF_EL | BRBINF_MPRED;

    emit_write(p, BRBINFINJ_EL1,
               some_of(p, fields, 50) | (1 + below(p, 3)) |
               ONE_OF(p, types) << BRBINF_TYPE_SHIFT);
    emit_write(p, BRBSRCINJ_EL1, some_of(p, BIT(48) - 4, 50));
    emit_write(p, BRBTGTINJ_EL1, some_of(p, BIT(48) - 4, 50));
    emit(p, MSR | BRB_INJ << 5 | X_SP);
}

/*
 * Counting and sampling change the generated code. Of the counters that come
 * near to overflow, only counter 0 can freeze the buffer.
 */
static void disturb(Program *p)
{
    static const uint16_t events[] = {
        0x06, 0x08, 0x09, 0x0c, 0x10, 0x11, 0x13, 0x21, 0x22, 0x811f,
    };
    const uint64_t counters = CYCLE_COUNTER | (BIT(EVENT_COUNTERS) - 1);
    const uint64_t discard_samples = 5;

    switch (below(p, 6)) {
    case 0:
        emit_write(p, PMEVTYPER0_EL0 + 1 + below(p, EVENT_COUNTERS - 1),
                   ONE_OF(p, events) | PMEVTYPER_NSH);
        break;
    case 1:
        emit_write(p, PMCNTENSET_EL0, some_of(p, counters, 40));
        emit_write(p, PMCR_EL0, chance(p, 70));
        break;
    case 2:
        emit_write(p, PMCNTENCLR_EL0, some_of(p, counters, 60));
        break;
    case 3:
        emit_write(p, PMCCNTR_EL0, UINT32_MAX - below(p, 100));
        break;
    case 4:
        emit_write(p, PMEVCNTR0_EL0, UINT32_MAX - below(p, 200));
        break;
    default:
        emit_write(p, PMSIRR_EL1, 0x100);
        emit_write(p, PMBLIMITR_EL1, discard_samples);
        emit_write(p, PMSCR_EL1, below(p, 4));
    }
}

static void piece_control(Program *p)
{
    static const uint32_t brbcrs[] = { BRBCR_EL1, BRBCR_EL2, BRBCR_EL12 };

    switch (below(p, 12)) {
    case 0 ... 2:
        write_brbcr(p, ONE_OF(p, brbcrs));
        break;
    case 3 ... 5:
        write_brbfcr(p);
        break;
    case 6:
        emit(p, MSR | BRB_IALL << 5 | X_SP);
        break;
    case 7:
        inject(p);
        break;
    case 8:
        emit_write(p, PMOVSSET_EL0,
                   some_of(p, CYCLE_COUNTER | (BIT(EVENT_COUNTERS) - 1), 20));
        break;
    default:
        disturb(p);
    }
}

static void piece_el2_control(Program *p)
{
    if (chance(p, 50)) {
        emit_write(p, MDCR_EL2, (1 + below(p, EVENT_COUNTERS)) | MDCR2_E2PB |
                   some_of(p, MDCR2_HPME | MDCR2_TDE, 50));
    } else {
        emit_write(p, HCR_EL2, HCR_FIXED | some_of(p, HCR_ROUTING, 80) |
                   some_of(p, HCR_E2H, 50) |
                   some_of(p, HCR_VIRTUAL | HCR_TGE | HCR_TSC, 25));
    }
}

static void piece_el3_control(Program *p)
{
    if (chance(p, 50)) {
        emit_write(p, SCR_EL3, SCR_FIXED | some_of(p, SCR_NS | SCR_EEL2, 60));
    } else {
        emit_write(p, MDCR_EL3, MDCR3_SPME | MDCR3_NSPB |
                   some_of(p, MDCR3_SBRBE, 80) |
                   some_of(p, MDCR3_E3BREC | MDCR3_E3BREW, 50));
    }
}

static void emit_piece(Program *p)
{
    static const struct {
        void (*emit)(Program *p);
        unsigned percent;
    } pieces[] = {
        { piece_forward, 20 }, { piece_backward, 8 }, { piece_loop, 5 },
        { piece_direct, 12 }, { piece_indirect, 14 },
        { piece_authenticated, 10 }, { piece_straight, 10 },
        { piece_exception, 9 }, { piece_bad_jump, 1 }, { piece_control, 8 },
        { piece_el2_control, 2 }, { piece_el3_control, 1 },
    };
    unsigned roll = below(p, 100);
    size_t i = 0;

    while (roll >= pieces[i].percent) {
        roll -= pieces[i++].percent;
    }
    pieces[i].emit(p);
}

static void emit_request(Program *p, int request)
{
    emit_move(p, R_REQUEST, request);
    emit_adr(p, R_RESUME, 2);
    emit(p, SVC);
}

/* At the highest EL, where nothing traps: get recording going again. */
static void emit_new_controls(Program *p)
{
    emit_write(p, PMOVSCLR_EL0, chance(p, 90) ? UINT32_MAX : 0);
    write_brbfcr(p);
    if (chance(p, 30)) {
        write_brbcr(p, BRBCR_EL1);
    }
    if (chance(p, 30)) {
        piece_el3_control(p);
    }
    if (chance(p, 30)) {
        piece_el2_control(p);
        write_brbcr(p, chance(p, 70) ? BRBCR_EL2 : BRBCR_EL12);
    }
}

GBytes *generate_program(guint32 seed, unsigned dumps)
{
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    Program program = { words, rand }, *p = &program;
    int round_start;

    emit_move(p, R_RANDOM, some_of(p, UINT64_MAX, 50) | 1);
    emit_move(p, R_ROUNDS, 1 + dumps / DUMPS_PER_ROUND);
    /*
     * Counter 0 counts instructions at every EL, as the model assumes. Without
     * EL3 the second write faults, after which the EL is anyone's guess.
     */
    emit_write(p, PMEVTYPER0_EL0, INST_RETIRED | PMEVTYPER_NSH);
    emit_write(p, MDCR_EL3, MDCR3_SPME);

    round_start = (int)words->len;
    for (int dump = 0; dump < DUMPS_PER_ROUND; dump++) {
        emit_new_controls(p);
        for (unsigned left = MIN_PIECES + below(p, MIN_PIECES); left; left--) {
            emit_piece(p);
        }
        emit_request(p, REQUEST_DUMP);
    }
    emit(p, SUBS_1 | R_ROUNDS << 5 | R_ROUNDS);
    emit(p, B_COND | offset(round_start - (int)words->len, 5, 19) | COND_NE);
    emit_request(p, REQUEST_EXIT);

    return g_bytes_new(words->data, words->len * sizeof(uint32_t));
}
