/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Generates and runs the maze. */
#include "maze.h"

#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "case.h"

/* More blocks than BRBE has records; a prime, so that STRIDE reaches all */
#define BLOCKS 101
#define BLOCK_WORDS 32
#define STRIDE 37

/* Our own code lies within this much of our program headers. */
#define MAX_CODE_SIZE (2 << 20)

#define ADD_X4              0x91000484
#define FNEG_D31            0x1e6143ff
#define ADD_V31             0x4ebf87ff
#define LDR_X4(word)        (0xf9400064 | (word) << 10)
#define STR_X4(word)        (0xf9000064 | (word) << 10)
#define SVC                 0xd4000001
#define SUBS_X2             0xf1000442
#define ADR_X30(words)      (0x1000001e | ((words) & 0x7ffff) << 5)
#define CBZ_X2(words)       (0xb4000002 | ((words) & 0x7ffff) << 5)
#define CBNZ_X2(words)      (0xb5000002 | ((words) & 0x7ffff) << 5)
#define B_NE(words)         (0x54000001 | ((words) & 0x7ffff) << 5)
#define B(words)            (0x14000000 | ((words) & 0x3ffffff))
#define BL(words)           (0x94000000 | ((words) & 0x3ffffff))
#define BR_X30              0xd61f03c0
#define BLR_X30             0xd63f03c0
#define RET_X30             0xd65f03c0
#define RET_X10             0xd65f0140

typedef struct {
    Maze *maze;
    unsigned word;
    unsigned step;
} Builder;

static unsigned block_start(unsigned block)
{
    return block * STRIDE % BLOCKS * BLOCK_WORDS;
}

static Step *emit(Builder *b, StepKind kind, uint32_t insn)
{
    Step *step = &b->maze->steps[b->step];

    b->maze->code[b->word] = insn;
    b->maze->step_of_word[b->word] = (int16_t)b->step++;
    step->kind = kind;
    step->address = (uintptr_t)&b->maze->code[b->word++];
    step->operand = step->address + 4;
    return step;
}

static void emit_filler(Builder *b, unsigned choice)
{
    unsigned word = choice / 4 % ARRAY_SIZE(b->maze->data);

    switch (choice % 4) {
    case 0:
        emit(b, LOAD, LDR_X4(word))->operand = (uintptr_t)&b->maze->data[word];
        break;
    case 1:
        emit(b, STORE, STR_X4(word))->operand = (uintptr_t)&b->maze->data[word];
        break;
    case 2:
        emit(b, NOT_TAKEN, CBZ_X2(2))->type = PERF_BR_COND;
        break;
    default:
        emit(b, word % 2 ? FLOAT : VECTOR, word % 2 ? FNEG_D31 : ADD_V31);
    }
}

static void emit_taken(Builder *b, uint32_t insn, unsigned type,
                       unsigned target)
{
    Step *step = emit(b, TAKEN, insn);

    step->type = type;
    step->operand = (uintptr_t)&b->maze->code[target];
}

static void emit_jump(Builder *b, unsigned choice, unsigned target)
{
    uint32_t words = target - b->word;
    const struct {
        uint32_t insn;
        unsigned type;
        bool is_indirect;
    } jumps[] = {
        { B(words), PERF_BR_UNCOND, false },
        { BR_X30, PERF_BR_IND, true },
        { BL(words), PERF_BR_CALL, false },
        { RET_X30, PERF_BR_RET, true },
        { CBNZ_X2(words), PERF_BR_COND, false },
        { BLR_X30, PERF_BR_IND_CALL, true },
    };

    choice %= ARRAY_SIZE(jumps);
    if (jumps[choice].is_indirect) {
        emit(b, PLAIN, ADR_X30(words));
    }
    emit_taken(b, jumps[choice].insn, jumps[choice].type, target);
}

static void emit_last_block(Builder *b)
{
    if (b->maze->syscall != NO_SYSCALL) {
        emit(b, SYSCALL, SVC);
    }
    while (b->step < LAP_STEPS - 2) {
        emit(b, PLAIN, ADD_X4);
    }
    emit(b, PLAIN, SUBS_X2);
    emit_taken(b, B_NE(-b->word), PERF_BR_COND, 0);
    b->maze->code[b->word] = RET_X10;
}

const Maze *maze_make(long syscall)
{
    Maze *maze = calloc(1, sizeof(*maze));
    Builder b = { .maze = maze };

    expect(maze, "out of memory");
    maze->syscall = syscall;
    maze->code = mmap(NULL, MAZE_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    expect(maze->code != MAP_FAILED, "cannot map memory for code");
    for (size_t i = 0; i < ARRAY_SIZE(maze->step_of_word); i++) {
        maze->step_of_word[i] = -1;
    }
    for (unsigned block = 0; block < BLOCKS - 1; block++) {
        for (unsigned i = 0; i < block * 3 % 5 + block % 2; i++) {
            emit_filler(&b, block + i);
        }
        emit_jump(&b, block, block_start(block + 1));
        b.word = block_start(block + 1);
    }
    emit_last_block(&b);
    __builtin___clear_cache((char *)maze->code, (char *)maze->code + MAZE_SIZE);
    return maze;
}

void maze_run(const Maze *maze, uint64_t laps)
{
    /* volatile, since the maze has no output: we run it for its branches. */
    asm volatile("mov x2, %0; mov x3, %1; mov x8, %2; adr x10, 1f; br %3; 1:"
                 : : "r"(laps), "r"(maze->data), "r"(maze->syscall),
                     "r"(maze->code)
                 : "x0", "x2", "x3", "x4", "x8", "x10", "x30", "v31", "cc",
                   "memory");
}

int maze_find(const Maze *maze, uint64_t address)
{
    uint64_t offset = address - (uintptr_t)maze->code;

    return offset < MAZE_SIZE && offset % 4 == 0 ?
           maze->step_of_word[offset / 4] : -1;
}

unsigned maze_count(const Maze *maze, unsigned kinds)
{
    unsigned count = 0;

    for (unsigned i = 0; i < LAP_STEPS; i++) {
        count += kinds >> maze->steps[i].kind & 1;
    }
    return count;
}

bool maze_owns(const Maze *maze, uint64_t address)
{
    return address - (uintptr_t)maze->code < MAZE_SIZE ||
           address - getauxval(AT_PHDR) < MAX_CODE_SIZE;
}
