/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables that a scenario starts with. */
#include "scenario.h"
#include "stub.h"

#define ATTRIBUTE_DEVICE    BITS(1, 2)
#define DESC_ROOT_SPACE     BIT(11)

Scenario scenario;

void map_program(Tree *tree, int level)
{
    for (uint64_t address = 0; address < RAM_END;
         address += level_size(tree->format, level)) {
        tree_map(tree, address, level, address,
                 DESC_EL0 | DESC_AF | DESC_ROOT_SPACE |
                 (address < RAM_START ? ATTRIBUTE_DEVICE : 0));
    }
    tree->first_kept = 0;
    tree->last_kept = RAM_END - 1;
}

void scenario_plant(World *world, Half half, unsigned space)
{
    const Format *format = &scenario.stage1[half];
    Tree *tree = stage1_tree(world, half, space);

    tree_init(tree, format, &world->pool);
    if (scenario.regime == EL3_ALONE) {
        map_program(tree, LAST_LEVEL - 1);
    } else if (half == half_of(scenario.stub_address)) {
        tree_map(tree, scenario.stub_address, LAST_LEVEL, world->stub_frame,
                 DESC_EL0 | DESC_READ_ONLY | DESC_AF |
                 (scenario.stub_is_global ? 0 : DESC_NG));
        tree->first_kept = tree->last_kept = scenario.stub_address;
    }
}

/* The worlds have their pools at the same IPA, with different contents. */
static void build_pools(World *world, unsigned index)
{
    uint64_t physical = RAM_START + index * GIB + POOL_SIZE;

    world->pool = (Pool) { .base = physical };
    if (scenario.regime != TWO_STAGES) {
        return;
    }
    world->stage2_pool = (Pool) { .base = physical + POOL_SIZE };
    tree_init(&world->stage2, &scenario.stage2, &world->stage2_pool);
    world->stage2.first_kept = scenario.pool_ipa;
    world->stage2.last_kept = scenario.pool_ipa + POOL_DISTANCE - 1;
    world->pool = (Pool) {
        .base = scenario.pool_ipa + POOL_SIZE, .physical = physical,
        .stage2 = &world->stage2, .stage2_level = scenario.pool_level,
    };
}

void scenario_build(void)
{
    const Format *format = &scenario.stage1[half_of(scenario.stub_address)];

    for (unsigned i = 0; i < scenario.world_count; i++) {
        World *world = &scenario.worlds[i];

        build_pools(world, i);
        world->stub_frame = pool_allocate(&world->pool,
                                          BIT(format->page_shift));
        memcpy(pool_pointer(&world->pool, world->stub_frame), stub, PAGE_SIZE);
        for (Half half = LOWER; half <= regime_has_el0(); half++) {
            for (unsigned space = 0;
                 space < (scenario.is_shared[half] ? 1 : SPACES); space++) {
                scenario_plant(world, half, space);
            }
        }
    }
}
