/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The maze is the workload: a loop of generated code, of which we know every
 * instruction. A lap is one pass of the loop, and a step is one instruction.
 * Each step runs once in a lap, so an address tells what ran before it.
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
    /* Takes the laps in x2, the data in x3 and the return address in x10. */
    uint32_t *code;
    Step steps[LAP_STEPS];
    int16_t step_of_word[MAZE_SIZE / 4];
    long syscall;
    uint64_t data[8];
} Maze;

/*
 * Generates a maze at a new address, which lasts until the process ends. Each
 * lap makes the system call @syscall once, unless that is NO_SYSCALL.
 */
const Maze *maze_make(long syscall);

/* Runs @laps of @maze. @laps must not be 0. */
void maze_run(const Maze *maze, uint64_t laps);

/* Returns the number of the step at @address, or -1. */
int maze_find(const Maze *maze, uint64_t address);

/* Counts a lap's steps of the @kinds, a mask with a bit for each StepKind. */
unsigned maze_count(const Maze *maze, unsigned kinds);

/* Whether @address is in @maze's code or in the self-test's own */
bool maze_owns(const Maze *maze, uint64_t address);

/* Returns how many instructions after step @from step @to comes. */
static inline unsigned steps_between(int from, int to)
{
    return (to - from + LAP_STEPS) % LAP_STEPS;
}

/* Returns the step that ran @distance instructions before @step. */
static inline int step_before(int step, uint64_t distance)
{
    return (int)steps_between((int)(distance % LAP_STEPS), step);
}

static inline bool is_kernel_address(uint64_t address)
{
    return address >> 63;
}

#endif
