/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Translation and permissions (D8.2, D8.4, D8.5), with no TLB. */
#include "walk.h"

#define TRANSLATION_FAULT(level)    ((level) < 0 ? 0x2b : 4 + (level))
#define ACCESS_FLAG_FAULT(level)    (8 + (level))
#define PERMISSION_FAULT(level)     (12 + (level))

#define READ    BIT(LOAD)
#define WRITE   BIT(STORE)
#define EXECUTE BIT(CALL)
#define GCS     BIT(GCS_STORE)

static bool is_write(Access access)
{
    return access.kind == STORE || access.kind == GCS_STORE;
}

static bool is_unprivileged(Access access)
{
    return access.mode == AT_EL0 || access.mode == AS_IF_EL0;
}

static unsigned indirect_value(uint64_t rights, uint64_t leaf)
{
    unsigned index = (leaf >> 53 & 3) << 2 | !!(leaf & DESC_DBM) << 1 |
                     !!(leaf & DESC_EL0);

    return rights >> 4 * index & 15;
}

static unsigned stage1_indirect(const Format *format, uint64_t leaf,
                                Access access)
{
    static const uint8_t meaning[16] = {
        [1] = READ, [2] = EXECUTE, [3] = READ | EXECUTE, [5] = READ | WRITE,
        [7] = READ | WRITE | EXECUTE, [8] = READ, [9] = READ | GCS,
        [10] = READ | EXECUTE, [12] = READ | WRITE,
        [14] = READ | WRITE | EXECUTE,
    };
    unsigned own = meaning[indirect_value(format->rights[0], leaf)];
    unsigned el0 = meaning[indirect_value(format->rights[1], leaf)];

    if ((own & (EXECUTE | GCS)) && (el0 & (WRITE | GCS))) {
        return 0;
    }
    if (access.mode == UNDER_PAN && el0) {
        return own & (EXECUTE | GCS);
    }
    return is_unprivileged(access) ? el0 : own;
}

static unsigned stage1_direct(const Format *format, uint64_t leaf,
                              Access access)
{
    bool is_writable = !(leaf & DESC_READ_ONLY) ||
                       (format->hd && (leaf & DESC_DBM));
    unsigned data = READ | (is_writable ? WRITE : 0);
    unsigned el0_data = leaf & DESC_EL0 ? data : 0;
    unsigned el0_code = leaf & DESC_UXN ? 0 : EXECUTE;

    if (!format->has_el0) {
        return data | el0_code;
    }
    if (is_unprivileged(access)) {
        return el0_data | el0_code;
    }
    if (access.mode == UNDER_PAN && (el0_data || (scenario.epan && el0_code))) {
        data = 0;
    }
    return data | ((leaf & DESC_PXN) || (el0_data & WRITE) ? 0 : EXECUTE);
}

/* Only the values from 8 up are drawn, and 0. */
static unsigned stage2_indirect(const Format *format, uint64_t leaf,
                                Access access)
{
    unsigned value = indirect_value(format->rights[0], leaf);

    return (value & 8 ? READ : 0) | (value & 4 ? WRITE | GCS : 0) |
           (value & (is_unprivileged(access) ? 1 : 2) ? EXECUTE : 0);
}

static unsigned stage2_direct(const Format *format, uint64_t leaf,
                              Access access)
{
    unsigned xn = leaf >> 53 & 3;
    bool is_writable = (leaf & S2_WRITE) || (format->hd && (leaf & DESC_DBM));

    return (leaf & S2_READ ? READ : 0) | (is_writable ? WRITE | GCS : 0) |
           (xn == 0 || xn == (is_unprivileged(access) ? 1 : 3) ? EXECUTE : 0);
}

static bool is_dirty(bool at_stage2, uint64_t leaf)
{
    return at_stage2 ? leaf & S2_WRITE : !(leaf & DESC_READ_ONLY);
}

static bool permits(const Format *format, uint64_t leaf, Access access)
{
    unsigned rights;

    if (!format->is_indirect) {
        rights = format->is_stage2 ? stage2_direct(format, leaf, access) :
                                     stage1_direct(format, leaf, access);
    } else if (is_write(access) && !format->hd &&
               !is_dirty(format->is_stage2, leaf)) {
        rights = 0;
    } else {
        rights = format->is_stage2 ? stage2_indirect(format, leaf, access) :
                                     stage1_indirect(format, leaf, access);
    }
    return rights & BIT(access.kind);
}

/* Takes walk->physical through one tree, and returns the fault. */
static unsigned walk_stage(Walk *walk, const Tree *tree, Access access)
{
    const Format *format = tree->format;
    uint64_t input = walk->physical;
    Entry leaf;

    if ((input - lowest_input(format)) >> format->input_bits) {
        return TRANSLATION_FAULT(0);
    }
    leaf = tree_find(tree, input, LAST_LEVEL);
    if (!is_valid(leaf)) {
        return TRANSLATION_FAULT(leaf.level);
    }
    walk->inputs[walk->stages] = input;
    walk->leaves[walk->stages++] = leaf;
    walk->physical = leaf_output(tree, leaf, input);
    if (!(*leaf.slot & DESC_AF) && !format->ha) {
        return ACCESS_FLAG_FAULT(leaf.level);
    }
    return permits(format, *leaf.slot, access) ? NO_FAULT :
                                                 PERMISSION_FAULT(leaf.level);
}

Walk walk(const Cpu *cpu, Access access)
{
    Walk result = { .physical = access.address };
    Half half = half_of(access.address);

    if (cpu->tbi[half] && !(access.kind == CALL && cpu->tbid[half])) {
        result.physical = with_tag(access.address, half == UPPER ? 0xff : 0);
    }
    result.fault = walk_stage(&result, current_tree(cpu, access.address),
                              access);
    if (result.fault == NO_FAULT && scenario.regime == TWO_STAGES) {
        result.fault = walk_stage(&result, &cpu->world->stage2, access) |
                       FAULT_AT_STAGE2;
    }
    return result;
}

bool walk_left_its_marks(const Walk *walk, Access access)
{
    for (unsigned stage = 0; stage < walk->stages; stage++) {
        uint64_t leaf = *walk->leaves[stage].slot;

        /* Any member of a contiguous group may take the marks (D8.5.6). */
        if (!(leaf & DESC_CONTIGUOUS) &&
            (!(leaf & DESC_AF) ||
             (is_write(access) && !is_dirty(stage == 1, leaf)))) {
            return false;
        }
    }
    return true;
}
