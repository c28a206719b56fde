/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A program is a loop over random pieces. Each piece reaches the next one at
 * any EL and whatever the handlers make of its exceptions, so every program
 * ends. Conditions and ELs change from round to round.
 */
#include "controls.h"
#include "generate.h"

#define DUMPS_PER_ROUND 80
#define MIN_PIECES      25      /* between dumps */
#define PAGE_WORDS      1024

#define LDXR            0xc85f7c03  /* ldxr x3, [x0] */
#define STXR            0xc8037c04  /* stxr w3, x4, [x0] */
#define ORDERED         0x00008000  /* makes those two LDAXR and STLXR */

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
    /*
     * Test GT, not NE: an interrupt here returns with random flags, so the
     * count may go below 0.
     */
    emit(p, B_COND | offset(-1 - body, 5, 19) | COND_GT);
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
    static const uint32_t barriers_and_hints[] = {
        0xd5033fdf,     /* isb */
        0xd5033b9f,     /* dsb ish */
        0xd503309f,     /* ssbb */
        0xd50339bf,     /* dmb ishld */
        0xd503229f,     /* csdb */
        0xd50330ff,     /* sb */
        0xd503203f,     /* yield */
    };

    emit_overflow_soon(p, ISB_SPEC + below(p, 4));      /* to CSDB_SPEC */
    emit_filler(p, below(p, chance(p, 3) ? 700 : 8));
    emit(p, chance(p, 60) ? ONE_OF(p, barriers_and_hints) : NOP_LIKE);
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
    static const Event kinds[] = {
        EXC_SMC, EXC_HVC, EXC_FIQ, EXC_TRAP_PABORT, EXC_TRAP_DABORT,
    };

    emit_overflow_soon(p, ONE_OF(p, kinds));
    /* No PSCI function has this number. */
    emit_move(p, X_VALUE, 0);
    emit_filler(p, below(p, 3));
    emit(p, ONE_OF(p, causes));
}

/* Returns a load, store or prefetch of the address in X_VALUE. */
static uint32_t random_access(Program *p)
{
    static const uint32_t accesses[] = {
        0xf9400003,     /* ldr x3, [x0] */
        0x39000004,     /* strb w4, [x0] */
        0xa9400c05,     /* ldp x5, x3, [x0] */
        0xa9001004,     /* stp x4, x4, [x0] */
        0xc8dffc03,     /* ldar x3, [x0] */
        0xc89ffc04,     /* stlr x4, [x0] */
        0xf8240003,     /* ldadd x4, x3, [x0] */
        0xf8e40003,     /* ldaddal x4, x3, [x0] */
        0xf824001f,     /* stadd x4, [x0] */
        0xf864001f,     /* staddl x4, [x0] */
        0xf8248003,     /* swp x4, x3, [x0] */
        0xc8a37c04,     /* cas x3, x4, [x0] */
        0xc8e37c04,     /* casa x3, x4, [x0] */
        STXR,           /* these two fail */
        STXR | ORDERED,
        0xf9800000,     /* prfm pldl1keep, [x0] */
    };

    return ONE_OF(p, accesses);
}

static void piece_access(Program *p)
{
    static const Event kinds[] = {
        LDREX_SPEC, STREX_PASS_SPEC, RC_LD_SPEC, RC_ST_SPEC, CAS_SPEC,
        LSE_ST_SPEC,
    };

    emit_overflow_soon(p, ONE_OF(p, kinds));
    emit_move(p, X_VALUE, DATA_BASE);
    for (unsigned left = 1 + below(p, 3); left; left--) {
        emit(p, random_access(p));
        emit_filler(p, below(p, 3));
    }
    if (chance(p, 30)) {
        emit(p, LDXR | some_of(p, ORDERED, 50));
        emit_filler(p, below(p, 3));
        emit(p, STXR | some_of(p, ORDERED, 50));
    }
}

/*
 * Emits an instruction that faults, given TOO_FAR_BIT in X_VALUE. Most of the
 * choices fault inside a helper.
 */
static void emit_fault(Program *p)
{
    static const uint32_t faults[] = {
        0xd50b7420,     /* dc zva, x0 */
        0xdac133e0,     /* autiza x0 */
        0xf8200403,     /* ldraa x3, [x0] */
        0x19c40460,     /* setp [x0]!, x3!, x4 */
        0xd53b0023,     /* mrs x3, ctr_el0, which traps at EL0 */
    };

    emit(p, chance(p, 30) ? random_access(p) : ONE_OF(p, faults));
}

/*
 * A fault, after another instruction that could have faulted. Now and then the
 * two are at the same offset in their pages, and so look alike to TCG.
 */
static void piece_fault(Program *p)
{
    int between = below(p, 6);

    emit_overflow_soon(p, chance(p, 50) ? EXC_DABORT : EXC_TRAP_DABORT);
    emit_move(p, X_VALUE, BIT(TOO_FAR_BIT));
    emit_move(p, X_COUNT, 64);
    emit(p, PACIA | X_SP << 5 | X_LINK);
    emit_filler(p, between);
    if (chance(p, 25)) {
        emit(p, B | (PAGE_WORDS - 1 - between));
        emit_filler(p, PAGE_WORDS - 2 - between);
    }
    emit_fault(p);
}

/* Jumps to an address that is misaligned, has no memory, or is too large. */
static void piece_bad_jump(Program *p)
{
    static const uint64_t targets[] = {
        PROGRAM_BASE + 2, BIT(44), BIT(TOO_FAR_BIT),
    };

    emit_move(p, X_TARGET, ONE_OF(p, targets));
    if (chance(p, 50)) {
        emit_interrupt_after(p, 2);
    }
    emit_adr(p, R_RESUME, 2);
    emit(p, BR | below(p, 3) << 21 | X_TARGET << 5);
}

static void emit_piece(Program *p)
{
    static const struct {
        void (*emit)(Program *p);
        unsigned percent;
    } pieces[] = {
        { piece_forward, 17 }, { piece_backward, 7 }, { piece_loop, 4 },
        { piece_direct, 11 }, { piece_indirect, 12 },
        { piece_authenticated, 9 }, { piece_straight, 8 }, { piece_access, 5 },
        { piece_exception, 7 }, { piece_fault, 3 }, { piece_bad_jump, 2 },
        { piece_interrupt, 3 }, { piece_control, 9 }, { piece_el2_control, 2 },
        { piece_el3_control, 1 },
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
    /*
     * R_RESUME comes first: an interrupt may lead to the request before the
     * SVC.
     */
    emit_adr(p, R_RESUME, 3);
    emit_move(p, R_REQUEST, request);
    emit(p, SVC);
}

GBytes *generate_program(guint32 seed, unsigned dumps, bool is_traced)
{
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    Program program = { .words = words, .rand = rand, .is_traced = is_traced };
    Program *p = &program;
    int round_start;

    emit_move(p, R_RANDOM, some_of(p, UINT64_MAX, 50) | 1);
    emit_move(p, R_ROUNDS, 1 + dumps / DUMPS_PER_ROUND);

    round_start = (int)words->len;
    for (int dump = 0; dump < DUMPS_PER_ROUND; dump++) {
        emit_new_controls(p);
        for (unsigned left = MIN_PIECES + below(p, MIN_PIECES); left; left--) {
            emit_piece(p);
        }
        emit_request(p, REQUEST_DUMP);
    }
    emit(p, SUBS_1 | R_ROUNDS << 5 | R_ROUNDS);
    emit(p, B_COND | offset(round_start - (int)words->len, 5, 19) | COND_GT);
    emit_request(p, REQUEST_EXIT);

    return g_bytes_new(words->data, words->len * sizeof(uint32_t));
}
