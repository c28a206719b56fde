/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws a leaf: its level, its output and its attributes. */
#include "draw.h"

/* Small leaves keep to this much of the arena, to spare the host's memory. */
#define CROWDED (32ul << 20)

uint64_t draw_rights(const Format *format)
{
    uint64_t rights = below(UINT64_MAX) & DESC_RIGHTS;

    if (!one_in(format->ha ? 2 : 16)) {
        rights |= DESC_AF;
    }
    if (format->is_indirect) {
        return rights;
    }
    if (format->is_stage2) {
        return one_in(2) ? rights : (rights & DESC_AF) | S2_READ | S2_WRITE;
    }
    if (!format->has_el0) {
        return (rights | DESC_EL0) & ~DESC_PXN;
    }
    return rights;
}

static bool group_is_free(const Tree *tree, uint64_t first, int level,
                          unsigned count)
{
    Entry entry = tree_find(tree, first, level);

    for (unsigned i = 0; entry.level == level && i < count; i++) {
        if (entry.slot[i]) {
            return false;
        }
    }
    return true;
}

static bool outputs_ipa(const Tree *tree)
{
    return tree->pool->stage2;
}

/* Whether a leaf, or a group of them, can be made around this address */
static bool fits(const Tree *tree, uint64_t address, int level, unsigned count)
{
    uint64_t size = count * level_size(tree->format, level);
    uint64_t first = align_down(address, size), offset = address - first;

    return size <= BIT(tree->format->input_bits) &&
           (first > tree->last_kept || first + size - 1 < tree->first_kept) &&
           (size <= GIB || outputs_ipa(tree) ||
            (offset >= ARENA_START && offset < RAM_END)) &&
           group_is_free(tree, first, level, count);
}

/* Like VAs, IPAs are drawn near one another and near the ends of the space. */
static uint64_t draw_ipa(const Tree *tree)
{
    const Tree *stage2 = tree->pool->stage2;
    unsigned most = has_52_bits(tree->format) ? 52 : 48;
    unsigned bits = stage2->format->input_bits < most ?
                    stage2->format->input_bits : most;
    uint64_t near = stage2->spot_count && one_in(2) ?
                    stage2->spots[below(stage2->spot_count)] : -below(2);

    return (near ^ below(BIT(between(12, bits)))) % BIT(bits);
}

static uint64_t draw_output(const Tree *tree, uint64_t size)
{
    if (outputs_ipa(tree)) {
        return draw_ipa(tree);
    }
    if (size > GIB) {
        return 0;
    }
    return ARENA_START +
           below(size < CROWDED ? CROWDED : RAM_END - ARENA_START);
}

static uint64_t draw_attributes(const Format *format)
{
    uint64_t rights = draw_rights(format);

    if (format->is_stage2) {
        return rights | DESC_S2_NORMAL;
    }
    /* At EL3 the nG bit selects the Root space. */
    if (!format->has_el0) {
        return rights | (regime_el() == 3 ? DESC_NG : 0);
    }
    /* A global entry must hold for every address space. */
    if ((scenario.is_shared[format->is_upper] || format->fng) && !one_in(4)) {
        return rights;
    }
    return rights | DESC_NG;
}

static bool add_spot(Tree *tree, uint64_t address)
{
    for (unsigned i = 0; i < tree->spot_count; i++) {
        if (tree->spots[i] == address) {
            return true;
        }
    }
    if (tree->spot_count == MAX_SPOTS) {
        return false;
    }
    tree->spots[tree->spot_count++] = address;
    return true;
}

void draw_mapping(Tree *tree, uint64_t address)
{
    const Format *format = tree->format;
    Entry end = tree_find(tree, address, LAST_LEVEL);
    int top = end.level < top_leaf_level(format) ? top_leaf_level(format) :
                                                   end.level;

    if (is_valid(end) || !fits(tree, address, LAST_LEVEL, 1) ||
        !add_spot(tree, address)) {
        return;
    }
    for (;;) {
        int level = scenario.only_pages ? LAST_LEVEL : between(top, LAST_LEVEL);
        unsigned count = one_in(6) ? contiguous_entries(format, level) : 1;

        if (fits(tree, address, level, count)) {
            uint64_t output = draw_output(tree,
                                          count * level_size(format, level));

            tree_map(tree, address, level, output, draw_attributes(format) |
                     (count > 1 ? DESC_CONTIGUOUS : 0));
            return;
        }
    }
}
