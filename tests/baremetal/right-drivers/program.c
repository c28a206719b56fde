/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The assembler of drivers, and the judge of what they observe */
#include "program.h"

#define MAX_ACTIONS         512
#define MAX_OBSERVATIONS    2048

typedef struct Action {
    uint32_t insn;
    bool has_operand;
    uint64_t operand;
    int observation;
    Barriers needs, leaves;
} Action;

typedef struct Queue {
    Action action[MAX_ACTIONS];
    unsigned next, count;
} Queue;

uint64_t random_state, digest;
unsigned wrong_results;

static uint32_t code[CODE_PAGES * PAGE_SIZE / 4] PAGE_ALIGNED;
static unsigned length;
static Queue lanes[LANES];
static Barriers owed, left_out;

static uint64_t observed[MAX_OBSERVATIONS];
static Expected expectations[MAX_OBSERVATIONS];
static unsigned observations;

uint64_t here(void)
{
    return CODE + length * 4;
}

void emit(uint32_t insn)
{
    if (length == ARRAY_SIZE(code)) {
        bail_out("the driver is too long");
    }
    code[length++] = insn;
}

void emit_move(unsigned reg, uint64_t value)
{
    emit(INSN("movz x0, #0") | (uint16_t)value << 5 | reg);
    for (unsigned part = 1; part < 4; part++) {
        uint16_t bits = value >> 16 * part;

        if (bits) {
            emit(INSN("movk x0, #0") | part << 21 | bits << 5 | reg);
        }
    }
}

void emit_write(uint32_t msr, uint64_t value)
{
    emit_move(0, value);
    emit(msr);
}

void aim_here(uint64_t address)
{
    code[(address - CODE) / 4] |= (here() - address) / 4 << 5;
}

static int new_observation(Expected expected)
{
    if (observations == MAX_OBSERVATIONS) {
        bail_out("the driver observes too much");
    }
    expectations[observations] = expected;
    return observations++;
}

static void emit_store(unsigned reg, int observation)
{
    emit(INSN("str x0, [x19]") | observation << 10 | reg);
}

const uint64_t *emit_observe(unsigned reg, Expected expected)
{
    int observation = new_observation(expected);

    emit_store(reg, observation);
    return &observed[observation];
}

void owe(Barriers barriers)
{
    owed |= barriers;
}

void note_synchronisation(void)
{
    owed = 0;
}

void emit_needed_isb(Barriers needs)
{
    if (needs & owed & ~left_out) {
        emit(INSN("isb"));
        note_synchronisation();
    }
}

static Action *add_action(Lane lane, uint32_t insn, Barriers needs,
                          Barriers leaves)
{
    Queue *q = &lanes[lane];

    if (q->count == MAX_ACTIONS) {
        bail_out("a lane is too long");
    }
    q->action[q->count] = (Action) {
        insn, .observation = -1, .needs = needs, .leaves = leaves,
    };
    return &q->action[q->count++];
}

void queue(Lane lane, uint32_t insn, Barriers needs, Barriers leaves)
{
    add_action(lane, insn, needs, leaves);
}

void queue_write(Lane lane, uint32_t msr, uint64_t value, Barriers needs,
                 Barriers leaves)
{
    Action *action = add_action(lane, msr, needs, leaves);

    action->has_operand = true;
    action->operand = value;
}

const uint64_t *queue_read(Lane lane, uint32_t insn, Expected expected,
                           Barriers needs, Barriers leaves)
{
    Action *action = add_action(lane, insn, needs, leaves);

    action->observation = new_observation(expected);
    return &observed[action->observation];
}

void queue_barrier(Lane lane, uint32_t insn, Barriers kind, Barriers needs,
                   Barriers leaves)
{
    queue(lane, kind & left_out ? INSN("nop") : insn, needs, leaves);
}

static void emit_action(const Action *action)
{
    emit_needed_isb(action->needs);
    if (action->has_operand) {
        emit_move(0, action->operand);
    }
    emit(action->insn);
    if (action->observation >= 0) {
        emit_store(0, action->observation);
    }
    owe(action->leaves);
}

void merge_lanes(void)
{
    unsigned left = 0;

    for (Queue *q = lanes; q < lanes + LANES; q++) {
        left += q->count;
    }
    while (left) {
        Queue *q = &lanes[below(LANES)];

        /* Long runs matter too: another lane's ISB hides a missing one. */
        for (unsigned run = 1 << below(6); run && q->next < q->count; run--) {
            emit_action(&q->action[q->next++]);
            left--;
        }
    }
    for (Queue *q = lanes; q < lanes + LANES; q++) {
        q->next = q->count = 0;
    }
}

void program_begin(Barriers omitted)
{
    left_out = omitted;
    emit(INSN("mov x22, x30"));
    emit_move(19, (uint64_t)observed);
}

bool program_is_right(void)
{
    return !left_out;
}

void program_list(void)
{
    for (unsigned i = 0; i < length; i++) {
        print(".inst 0x%08x\n", code[i]);
    }
}

void program_run(void)
{
    emit(INSN("ret x22"));
    for (unsigned page = 0; page * PAGE_SIZE < length * 4; page++) {
        mmu_map(WINDOW(page), (char *)code + page * PAGE_SIZE, MAP_CODE);
    }
    asm volatile("ic iallu; dsb sy; isb" : : : "memory");
    run_at(top_el, (void *)CODE, 0);
}

void add_to_digest(uint64_t value)
{
    value += digest;
    digest = next_random(&value);
}

void judge(uint64_t value, Expected expected)
{
    if ((value & expected.mask) - expected.least >
        expected.most - expected.least) {
        wrong_results++;
        print("wrong: %s is %lx under the mask %lx, not from %lx to %lx\n",
              expected.name, value & expected.mask, expected.mask,
              expected.least, expected.most);
    }
    if (expected.repeats) {
        add_to_digest(value);
    }
}

void judge_observations(void)
{
    for (unsigned i = 0; i < observations; i++) {
        judge(observed[i], expectations[i]);
    }
}
