/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One set-up of a translation regime, with all of its tables. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "tables.h"

/* QEMU needs -m 4G. RAM below the arena holds this program and its pools. */
#define RAM_START       GIB
#define ARENA_START     (3 * GIB)
#define RAM_END         (5 * GIB)
/* Stage 2 moves a pool's pages to and fro by this much. */
#define POOL_DISTANCE   (GIB / 2)

#define MAX_WORLDS      2
#define SPACES          3
#define ADDRESSES       24

typedef enum Regime {
    EL1_AND_0, TWO_STAGES, EL2_AND_0, EL2_ALONE, EL3_ALONE, REGIMES
} Regime;

typedef enum Half { LOWER, UPPER, HALVES } Half;

/* All that belongs to one Security state and VMID */
typedef struct World {
    SecurityState state;
    uint16_t vmid;
    Pool pool, stage2_pool;
    Tree stage2, stage1[HALVES][SPACES];
    uint64_t stub_frame;
} World;

typedef struct Scenario {
    Regime regime;
    Format stage1[HALVES], stage2;
    /* Whether all address spaces share one tree in that half, as a kernel's */
    bool is_shared[HALVES];
    uint16_t asids[SPACES];
    bool a1, a2, wide_asids, wide_vmids;
    bool e2h, fb, epan;
    bool only_pages;

    /* Where each address space has the code of stub.S */
    uint64_t stub_address;
    bool stub_is_global;
    uint64_t pool_ipa;
    int pool_level;

    World worlds[MAX_WORLDS];
    unsigned world_count;
    /* The addresses to access, each with the tag that it usually has */
    uint64_t addresses[ADDRESSES];
    uint8_t tags[ADDRESSES];
} Scenario;

extern Scenario scenario;

/* The EL that controls the regime */
static inline int regime_el(void)
{
    return scenario.regime <= TWO_STAGES ? 1 :
           scenario.regime <= EL2_ALONE ? 2 : 3;
}

/* A regime with EL0 also has ASIDs and two halves. */
static inline bool regime_has_el0(void)
{
    return scenario.regime <= EL2_AND_0;
}

static inline Half half_of(uint64_t address)
{
    return regime_has_el0() && (address & BIT(55)) ? UPPER : LOWER;
}

static inline uint64_t with_tag(uint64_t address, uint8_t tag)
{
    return address % BIT(56) | BITS(tag, 56);
}

static inline Tree *stage1_tree(World *world, Half half, unsigned space)
{
    return &world->stage1[half][scenario.is_shared[half] ? 0 : space];
}

/* Gives each world tables that map the stub and nothing else. */
void scenario_build(void);
/* Gives one half of one address space new tables of that kind. */
void scenario_plant(World *world, Half half, unsigned space);
/* Maps the devices and all RAM one to one, for this program at EL3. */
void map_program(Tree *tree, int level);

#endif
