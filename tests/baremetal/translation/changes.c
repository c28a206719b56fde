/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Changes to the tables, by break-before-make where D8.17.1 asks for it. */
#include "changes.h"
#include "draw.h"
#include "log.h"
#include "maintain.h"
#include "turns.h"

static Change change;

static void begin_change(Cpu *cpu, const Tree *tree, unsigned space)
{
    change.cpu = cpu;
    change.tree = tree;
    change.spaces = scenario.is_shared[tree->format->is_upper] ?
                    BIT(SPACES) - 1 : BIT(space);
    change.has_tables = change.has_global = change.has_non_global = false;
    change.is_whole_space = false;
    change.count = 0;
}

/* A table entry is never global (R_CHVGJ), nor is any under FNG (R_KDVGW). */
static bool is_global(const Format *format, Entry entry)
{
    return format->is_stage2 || !format->has_el0 ||
           !(is_table(entry) || format->fng || (*entry.slot & DESC_NG));
}

static void note_stale(uint64_t address, Entry entry)
{
    const Format *format = change.tree->format;
    uint64_t size = level_size(format, entry.level);
    unsigned count = group_size(change.tree, entry);

    change.has_tables |= is_table(entry);
    change.has_global |= is_global(format, entry);
    change.has_non_global |= !is_global(format, entry);
    if (change.count + count > MAX_STALE) {
        bail_out("too many entries are stale");
    }
    for (unsigned i = 0; i < count; i++) {
        change.stale[change.count++] = (Stale) {
            align_down(address, count * size) + i * size, entry.level,
        };
    }
}

/* Deepest first, so that a leaf's TLBI also covers the tables above it */
static void note_stale_below(uint64_t address, Entry table)
{
    const Tree *tree = change.tree;
    uint64_t size = level_size(tree->format, table.level);

    for (int level = LAST_LEVEL; level > table.level; level--) {
        for (unsigned i = 0; i < tree->spot_count; i++) {
            Entry entry = tree_find(tree, tree->spots[i], level);

            if ((tree->spots[i] ^ address) < size && entry.level == level &&
                is_valid(entry)) {
                note_stale(tree->spots[i], entry);
            }
        }
    }
}

static bool is_kept(const Tree *tree, uint64_t address, int level)
{
    uint64_t size = level_size(tree->format, level);
    uint64_t first = align_down(address, size);

    return first <= tree->last_kept && first + size - 1 >= tree->first_kept;
}

/* Rewrites an entry, with the rest of its group, and does the maintenance. */
static void rewrite(uint64_t address, Entry entry, uint64_t clear, uint64_t set)
{
    const Tree *tree = change.tree;
    uint64_t *slots = group_start(tree, entry);
    unsigned count = group_size(tree, entry);

    LOG("stage %lu, address %lx, level %ld: %lx becomes %lx",
        tree->format->is_stage2 + 1, address, entry.level, *entry.slot,
        (*entry.slot & ~clear) | set);
    if (is_table(entry)) {
        note_stale_below(address, entry);
    }
    note_stale(address, entry);
    for (unsigned i = 0; i < count; i++) {
        __atomic_store_n(&slots[i], (slots[i] & ~clear) | set,
                         __ATOMIC_RELEASE);
    }
    asm volatile("dsb sy" : : : "memory");
    maintain(&change);
}

/* Turns *address into an IPA, if stage 2 could map that. */
static bool find_ipa(const Tree *tree, uint64_t *address)
{
    Entry leaf = tree_find(tree, *address, LAST_LEVEL);

    if (scenario.regime != TWO_STAGES || !is_valid(leaf) ||
        leaf_output(tree, leaf, *address) >> scenario.stage2.input_bits) {
        return false;
    }
    *address = leaf_output(tree, leaf, *address);
    return true;
}

void populate(Cpu *cpu, unsigned space, uint64_t address)
{
    Tree *tree = stage1_tree(cpu->world, half_of(address), space);

    draw_mapping(tree, address);
    if (find_ipa(tree, &address)) {
        draw_mapping(&cpu->world->stage2, address);
    }
}

/* Starts a change at either stage, and gives that stage's input address. */
static const Tree *draw_stage(Cpu *cpu, unsigned space, uint64_t *address)
{
    const Tree *tree = stage1_tree(cpu->world, half_of(*address), space);

    if (one_in(3) && find_ipa(tree, address)) {
        tree = &cpu->world->stage2;
    }
    begin_change(cpu, tree, space);
    return tree;
}

void remap(Cpu *cpu, unsigned space, uint64_t address)
{
    uint64_t input = address;
    const Tree *tree = draw_stage(cpu, space, &input);
    int level = one_in(3) ? between(tree->format->start_level, LAST_LEVEL) :
                            LAST_LEVEL;
    Entry entry = tree_find(tree, input, level);

    if (is_valid(entry) && !is_kept(tree, input, entry.level)) {
        rewrite(input, entry, UINT64_MAX, 0);
    }
    if (!one_in(8)) {
        populate(cpu, space, address);
    }
}

void protect(Cpu *cpu, unsigned space, uint64_t address)
{
    const Tree *tree = draw_stage(cpu, space, &address);
    Entry leaf = tree_find(tree, address, LAST_LEVEL);

    if (is_valid(leaf) && !is_kept(tree, address, leaf.level)) {
        rewrite(address, leaf, DESC_RIGHTS, draw_rights(tree->format));
    }
}

static void load_roots(Cpu *cpu, void *unused)
{
    cpu_switch(cpu);
}

void renew(Cpu *cpu, unsigned space)
{
    if (!regime_has_el0()) {
        return;
    }
    LOG("ASID %lx has new tables", scenario.asids[space]);
    for (Half half = LOWER; half < HALVES; half++) {
        if (!scenario.is_shared[half]) {
            scenario_plant(cpu->world, half, space);
        }
    }
    on_each_cpu(load_roots, NULL);
    begin_change(cpu, stage1_tree(cpu->world, LOWER, space), space);
    change.spaces = BIT(space);
    change.is_whole_space = true;
    maintain(&change);
}

void move_tables(Cpu *cpu, unsigned space, uint64_t address)
{
    World *world = cpu->world;
    const Pool *pool = &world->pool;
    uint64_t ipa, size, first, end, old, descriptor;
    Entry leaf;

    if (scenario.regime != TWO_STAGES) {
        return;
    }
    /* The table that holds this address's last entry, which is in use */
    old = (uint64_t)tree_find(stage1_tree(world, half_of(address), space),
                              address, LAST_LEVEL).slot;
    ipa = scenario.pool_ipa + old % POOL_DISTANCE;
    leaf = tree_find(&world->stage2, ipa, LAST_LEVEL);
    size = level_size(&scenario.stage2, leaf.level);
    first = align_down(ipa, size) < pool->base ? pool->base :
                                                 align_down(ipa, size);
    end = align_down(ipa, size) + size;
    if (end > pool->base + pool->used) {
        end = pool->base + pool->used;
    }
    old -= ipa - first;
    descriptor = *leaf.slot;

    begin_change(cpu, &world->stage2, space);
    rewrite(ipa, leaf, UINT64_MAX, 0);
    memcpy((void *)(old ^ POOL_DISTANCE), (void *)old, end - first);
    __atomic_store_n(leaf.slot, descriptor ^ POOL_DISTANCE, __ATOMIC_RELEASE);
    asm volatile("dsb sy; isb" : : : "memory");
}
