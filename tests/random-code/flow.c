/*
 * The shape of a program: its functions, branches, loops and calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

#define FUNCTION_WORDS  256
#define MAX_DEPTH       3
/* What an open structure, or a function's end, may still need */
#define CLOSING_WORDS   20

#define B           0x14000000
#define BL          0x94000000
#define B_COND      0x54000000
#define CBZ         0x34000000
#define TBZ         0x36000000
#define CB          0x74000000
#define IF_NOT_ZERO BIT(24)
#define BR          0xd61f0000
#define BLR         0xd63f0000
#define RET         0xd65f03c0
#define ADR         0x10000000
#define BTI         0xd503241f
#define BTI_C       BIT(6)
#define BTI_J       BIT(7)
#define PACIASP     0xd503233f
#define AUTIASP     0xd50323bf
#define RETAA       0xd65f0bff
#define XPACLRI     0xd50320ff
#define PUSH_FRAME  0xa9be7bfd      /* STP X29, X30, [SP, #-32]! */
#define POP_FRAME   0xa8c27bfd
#define DROP_FRAME  0x910083ff
#define DECREMENT(reg) (0xd1000400 | RN(reg) | (reg))
#define SET_FLAGS   BIT(29)

typedef struct Item {
    void (*emit)(void);
    unsigned weight;
    bool nests;         /* holds other items */
    bool leaves;        /* changes X30, or lets other code run */
} Item;

static unsigned limit, depth;
static bool has_frame;

static void emit_items(unsigned count);

/* Makes the branch or the ADR at @from refer to @to. */
static void aim(unsigned from, unsigned to)
{
    uint32_t *word = &program.code[from], distance = to - from;

    if ((*word & 0x7c000000) == B) {
        *word |= distance & 0x3ffffff;
    } else if ((*word & 0x7e000000) == TBZ) {
        *word |= (distance & 0x3fff) << 5;
    } else if ((*word & 0x7e000000) == CB) {
        *word |= (distance & 0x1ff) << 5;
    } else {
        *word |= (distance & 0x7ffff) << 5;
    }
}

static void aim_here(unsigned from)
{
    aim(from, program.here);
}

static void emit_spend_fuel(void)
{
    emit(DECREMENT(X_FUEL));
    emit(TBZ | BIT(31) | 31 << 19 | 2 << 5 | X_FUEL);
    emit(SVC(SVC_END));
}

/* Returns the position of a conditional branch that is not yet aimed. */
static unsigned emit_condition(void)
{
    static const Pattern compare_and_branch[] = {
        { CB, BIT(31), M },
        { CB | BIT(15), BIT(14), M },           /* bytes and halfwords */
        { CB | BIT(24), BIT(31) | BIT(15), 0 }, /* with 0 or 1 */
        { CB | BIT(24), BIT(31) | 0x1f8000, 0 },
    };

    switch (below(10)) {
    case 0:
        return emit(vary(CBZ, BIT(31) | IF_NOT_ZERO) | source());
    case 1:
        return emit(vary(TBZ, BIT(31) | IF_NOT_ZERO | 0xf80000) | source());
    case 2:
        return emit(instance(ANY(compare_and_branch)) | source() |
                    ONE_OF(0, 1, 2, 3, 6, 7) << 21);
    case 3:
    case 4:
        /* The flags come from an earlier item, or an earlier block. */
        break;
    default:
        emit_flag_setter();
    }
    return emit(vary(B_COND, one_in(8) ? 0x1f : 0xf));
}

static void emit_if(void)
{
    unsigned branch = emit_condition();

    emit_items(1 + below(3));
    if (one_in(3)) {
        unsigned over = emit(B);

        aim_here(branch);
        emit_items(1 + below(2));
        branch = over;
    }
    aim_here(branch);
}

/* Several side exits to one place, whose code reads the flags */
static void emit_exits(void)
{
    unsigned first = emit_condition(), second = emit_condition(), third;

    emit_items(below(2));
    third = emit_condition();
    emit_mutable();
    aim_here(first);
    aim_here(second);
    aim_here(third);
    emit_flag_user();
}

static void emit_counted_loop(void)
{
    bool walks = depth == 1 && one_in(3);
    unsigned counter = scratch(), top;
    unsigned base = walks ? scratch() : 0;
    uint32_t wide = vary(0, BIT(31));

    emit_constant(counter, 1 + below(depth == 1 ? 12 : 3));
    if (walks) {
        emit_constant(base, random_data_address());
    }
    top = program.here;
    if (walks) {
        emit_walk(base);
    }
    emit_items(below(5));
    if (one_in(2)) {
        /* NE, GT, HI, GE, PL or CS */
        emit((DECREMENT(counter) | SET_FLAGS) ^ wide);
        aim(emit(B_COND | ONE_OF(1, 12, 8, 10, 5, 2)), top);
    } else if (one_in(2)) {
        emit(DECREMENT(counter));
        aim(emit(CBZ | IF_NOT_ZERO | wide | counter), top);
    } else {
        emit(DECREMENT(counter));
        emit(CBZ | wide | 2 << 5 | counter);
        aim(emit(B), top);
    }
}

/* A loop on any condition, which also ends when bit 2 of the fuel is clear */
static void emit_open_loop(void)
{
    unsigned top = program.here, out;

    emit_items(1 + below(4));
    emit_spend_fuel();
    out = emit(TBZ | 2 << 19 | X_FUEL);
    aim(emit_condition(), top);
    aim_here(out);
}

static void emit_landing_pad(uint32_t right)
{
    if (!one_in(12)) {
        emit(one_in(8) ? vary(BTI, BTI_C | BTI_J) : BTI | right);
    }
}

/* BR or BLR to @target, at times signed, and at times signed wrongly */
static void emit_indirect(uint32_t branch, unsigned target)
{
    unsigned key = below(2), modifier = one_in(2) ? X_SP : source();

    if (!one_in(3)) {
        emit(branch | RN(target));
    } else if (one_in(3)) {
        emit(0xdac123e0 | key << 10 | target);          /* PACIZA, PACIZB */
        emit(branch | 0x81f | (key ^ one_in(12)) << 10 | RN(target));
    } else {
        emit(0xdac10000 | key << 10 | RN(modifier) | target);
        emit(branch | 0x1000800 | key << 10 | RN(target) | modifier);
    }
}

/* One BR with four targets */
static void emit_switch(void)
{
    unsigned target = scratch(), index = destination(), table, arms[4];

    emit(0x92400400 | RN(source()) | index);            /* AND with 3 */
    table = emit(ADR | target);
    emit(0x8b001000 | RM(index) | RN(target) | target); /* ADD, LSL #4 */
    emit_indirect(BR, target);
    aim_here(table);
    for (unsigned i = 0; i < ARRAY_SIZE(arms); i++) {
        unsigned end = program.here + 4;

        emit_landing_pad(BTI_J);
        emit_mutable();
        arms[i] = emit(B);
        program.here = end;
    }
    for (unsigned i = 0; i < ARRAY_SIZE(arms); i++) {
        aim_here(arms[i]);
    }
}

static unsigned random_entry(void)
{
    return program.entry[below(FUNCTIONS)];
}

static uint64_t random_function_address(void)
{
    uint64_t address = random_window() + random_entry() * 4;

    address += one_in(4) ? PAGE_CODE_ALIAS * PAGE_SIZE : 0;
    address += one_in(64) ? 2 : 0;
    return one_in(16) ? address ^ random_bits() << 56 : address;
}

/* A call, or with B and BR a jump, to some function */
static void emit_to_function(uint32_t direct, uint32_t indirect)
{
    unsigned target, other;

    emit_spend_fuel();
    if (one_in(2)) {
        aim(emit(direct), random_entry());
        return;
    }
    /* BTI lets a jump through X16 or X17 land where a call may. */
    target = indirect == BR && !one_in(4) ? 16 + below(2) : destination();
    program.locked |= BIT(target);
    emit_constant(target, random_function_address());
    if (one_in(2)) {
        other = destination();
        emit_constant(other, random_function_address());
        emit(vary(0x9a800000, 0xf000) | RM(other) | RN(target) | target);
    }
    emit_indirect(indirect, target);
    unlock(target);
}

static void emit_call(void)
{
    emit_to_function(BL, BLR);
    emit_mutable();
}

/* A call with no return, or a return with no call */
static void emit_mismatch(void)
{
    if (one_in(2)) {
        emit(BL | 1);
    } else {
        unsigned address = emit(ADR | X_LINK);

        emit(RET);
        emit_mutable();
        aim_here(address);
    }
}

/* Deeper than a stack of predicted returns is likely to be */
static void emit_recursion(void)
{
    unsigned counter = scratch(), over, top, bottom;

    emit_constant(counter, below(one_in(4) ? 100 : 20));
    emit(BL | 2);
    over = emit(B);
    top = emit(PUSH_FRAME);
    emit(DECREMENT(counter) | SET_FLAGS);
    bottom = emit(B_COND | 4);          /* MI */
    aim(emit(BL), top);
    aim_here(bottom);
    emit_mutable();
    emit(POP_FRAME);
    emit_spend_fuel();
    emit(RET);
    aim_here(over);
}

static const Item items[] = {
    { emit_integer, 24, false, false },
    { emit_flag_setter, 10, false, false },
    { emit_flag_user, 14, false, false },
    { emit_trap, 2, false, false },
    { emit_access, 20, false, false },
    { emit_atomic, 5, false, false },
    { emit_sve_access, 3, false, false },
    { emit_float, 14, false, false },
    { emit_float_sweep, 8, false, false },
    { emit_crypto, 6, false, false },
    { emit_vector, 7, false, false },
    { emit_pauth, 4, false, false },
    { emit_control_change, 2, false, false },
    { emit_mapping_change, 2, false, false },
    { emit_rewrite, 1, false, false },
    { emit_switch, 2, false, false },
    { emit_if, 16, true, false },
    { emit_exits, 4, true, false },
    { emit_counted_loop, 6, true, false },
    { emit_open_loop, 3, true, true },
    { emit_call, 14, false, true },
    { emit_mismatch, 2, false, true },
    { emit_recursion, 1, false, true },
};

/* Each program has its own mix, so that some are dense in a rare item. */
static unsigned weights[ARRAY_SIZE(items)], total_weight;

static void choose_mix(void)
{
    total_weight = 0;
    for (unsigned i = 0; i < ARRAY_SIZE(items); i++) {
        weights[i] = items[i].weight * (i ? ONE_OF(0, 1, 1, 1, 4) : 1);
        total_weight += weights[i];
    }
}

static const Item *choose_item(void)
{
    for (;;) {
        unsigned i = 0;

        for (unsigned n = below(total_weight); n >= weights[i]; i++) {
            n -= weights[i];
        }
        /* Other code would overwrite the counter of a loop. */
        if (!(items[i].leaves && (program.locked || !has_frame)) &&
            !(items[i].nests && depth == MAX_DEPTH)) {
            return &items[i];
        }
    }
}

static void emit_items(unsigned count)
{
    uint32_t locked = program.locked;

    while (count-- &&
           program.here + ITEM_WORDS + (depth + 1) * CLOSING_WORDS < limit) {
        const Item *item = choose_item();

        depth++;
        item->emit();
        depth--;
        program.locked = locked;
    }
}

static void emit_function(bool is_leaf)
{
    bool signs = !is_leaf && one_in(2);
    unsigned key = below(2);

    has_frame = !is_leaf;
    if (signs) {
        emit(PACIASP | key << 6);
    } else {
        emit_landing_pad(BTI_C);
    }
    if (has_frame) {
        emit(PUSH_FRAME);
    }
    emit_mutable();
    emit_items(is_leaf ? below(8) : 4 + below(24));
    if (has_frame) {
        if (one_in(16)) {
            /* The function returns to its caller's caller. */
            emit(DROP_FRAME);
        }
        emit(POP_FRAME);
        emit_spend_fuel();
    }
    if (signs && one_in(2)) {
        emit(RETAA | key << 10);
        emit(XPACLRI);
    } else if (signs) {
        emit(AUTIASP | key << 6);
    }
    if (one_in(8)) {
        emit_to_function(B, BR);
    }
    emit(RET);
}

void generate_program(void)
{
    for (unsigned i = 0; i < CODE_WORDS; i++) {
        program.code[i] = 0;
    }
    program.mutables = 0;
    program.first_register = below(FREE_REGISTERS);
    program.registers = ONE_OF(10, 12, FREE_REGISTERS);
    program.sum_rate = ONE_OF(1, 2, 4, 4);
    program.float_kind = ONE_OF(HALF, SINGLE, SINGLE, DOUBLE, DOUBLE);
    program.visits_el0 = one_in(2);
    choose_mix();

    /* Every fourth function starts shortly before the end of a page. */
    for (unsigned i = 0; i < FUNCTIONS; i++) {
        program.entry[i] = (i + 1) * FUNCTION_WORDS - below(32);
    }
    program.code[0] = SVC(SVC_END);
    for (unsigned i = 0; i < FUNCTIONS; i++) {
        program.here = program.entry[i];
        limit = i + 1 < FUNCTIONS ? program.entry[i + 1] : CODE_WORDS;
        emit_function(one_in(3));
        if (program.here > limit) {
            bail_out("function %u is too long", i);
        }
    }
}
