/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The workload: a loop of generated code, of which we know every instruction.
 * Each runs once in a lap, so an address tells what came before it.
 */
#ifndef SELFTEST_MAZE_H
#define SELFTEST_MAZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A prime, so that samples at any period come to every step */
#define LAP_STEPS 419
#define MAZE_SIZE 0x10000
#define NO_SYSCALL 0

typedef enum {
    PLAIN, FLOAT, VECTOR, LOAD, STORE, SYSCALL, NOT_TAKEN, TAKEN,
} StepKind;
#define EVERY_KIND (~0U)

typedef struct {
    StepKind kind;
    unsigned type;          /* a branch's PERF_BR_ */
    uint64_t address;
    uint64_t operand;       /* the next instruction, or the data */
} Step;

typedef struct {
    /* It takes laps in x2, data in x3 and where to end in x10. */
    uint32_t *code;
    Step steps[LAP_STEPS];
    int16_t step_of_word[MAZE_SIZE / 4];
    long syscall;
    uint64_t data[8];
} Maze;

/* Each has its own address. @syscall is made once in a lap. */
const Maze *maze_make(long syscall);

void maze_run(const Maze *maze, uint64_t laps);

/* The number of the step at @address, or -1 */
int maze_find(const Maze *maze, uint64_t address);

/* How many steps of a lap are of the kinds in this mask */
unsigned maze_count(const Maze *maze, unsigned kinds);

/* Whether a task that runs @maze can have been at this address */
bool maze_owns(const Maze *maze, uint64_t address);

/* How many instructions after step @from step @to comes */
static inline unsigned steps_between(int from, int to)
{
    return (to - from + LAP_STEPS) % LAP_STEPS;
}

static inline int step_before(int step, uint64_t distance)
{
    return (int)steps_between((int)(distance % LAP_STEPS), step);
}

static inline bool is_kernel_address(uint64_t address)
{
    return address >> 63;
}

#endif
