/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws a regime's registers, and the addresses that it is to be tried on. */
#include "draw.h"
#include "probe.h"

uint64_t draw_state;

/* The most that stage 2 can concatenate is 16 tables. */
static int draw_stage2_start(const Format *format)
{
    int level = natural_start_level(format);
    bool can_concatenate = level < LAST_LEVEL &&
                           format->input_bits <= level_shift(format, level) + 4;
    bool must = format->page_shift == 14 && level == 0 && !format->ds;

    return level + (must || (can_concatenate && one_in(2)));
}

/* Index 1 is for the stub, the pools and this program. */
static uint64_t draw_indirect_rights(const uint8_t *values, unsigned count,
                                     unsigned kept)
{
    uint64_t rights = 0;

    for (unsigned index = 0; index < 16; index++) {
        rights |= BITS(index == 1 ? kept : values[below(count)], 4 * index);
    }
    return rights;
}

/* What both halves of a regime have in common */
static Format draw_controls(bool is_stage2)
{
    static const uint8_t stage1[] = { 0, 1, 2, 3, 5, 7, 8, 9, 9, 10, 12, 14 };
    static const uint8_t stage2[] = { 0, 8, 9, 10, 11, 12, 13, 14, 15, 15, 15 };
    Format format = {
        .is_stage2 = is_stage2, .has_el0 = regime_has_el0(),
        .ds = one_in(3), .ha = one_in(2), .is_indirect = one_in(3),
    };

    format.hd = format.ha && !one_in(4);
    if (is_stage2) {
        format.rights[0] = draw_indirect_rights(stage2, sizeof(stage2), 15);
        return format;
    }
    format.rights[0] = draw_indirect_rights(stage1, sizeof(stage1), 14);
    if (format.has_el0) {
        format.rights[1] = draw_indirect_rights(stage1, sizeof(stage1), 10);
    }
    return format;
}

static void draw_size(Format *format, unsigned fewest_bits)
{
    int most;

    format->page_shift = one_in(2) ? 12 : one_in(2) ? 14 : 16;
    format->ds &= format->page_shift != 16;
    most = has_52_bits(format) ? 52 : 48;
    format->input_bits = one_in(2) ? most : between(fewest_bits, most);
    format->start_level = format->is_stage2 ? draw_stage2_start(format) :
                                              natural_start_level(format);
}

/* Near either end, near another address, on a boundary, or anywhere */
static uint64_t draw_address(const Format *format, uint64_t other)
{
    uint64_t size = BIT(format->input_bits);
    uint64_t span = BIT(between(format->page_shift, format->input_bits));
    uint64_t page = BIT(format->page_shift), offset;

    switch (below(7)) {
    case 0:
        offset = below(span);
        break;
    case 1:
        offset = ~below(span);
        break;
    case 2:
        offset = other ^ below(span);
        break;
    case 3:
        offset = other + between(-2, 2) * page;
        break;
    case 4:
        offset = align_down(below(size), span) + below(2 * page) - page;
        break;
    case 5:
        /* The largest blocks can only map the arena from this offset. */
        offset = align_down(below(size), BIT(42)) + ARENA_START +
                 below(RAM_END - ARENA_START);
        break;
    default:
        offset = below(size);
        break;
    }
    return lowest_input(format) + align_down(offset % size, CELL_SIZE);
}

static void draw_addresses(void)
{
    Half favourite = below(regime_has_el0() + 1);
    uint64_t last[HALVES] = { 0 };
    const Format *format;

    for (unsigned i = 0; i < ADDRESSES; i++) {
        Half half = one_in(2) ? favourite : below(regime_has_el0() + 1);

        last[half] = draw_address(&scenario.stage1[half], last[half]);
        scenario.addresses[i] = last[half];
        scenario.tags[i] = one_in(2) ? below(256) : last[half] >> 56;
    }
    format = &scenario.stage1[below(regime_has_el0() + 1)];
    scenario.stub_address = align_down(draw_address(format, 0),
                                       BIT(format->page_shift));
    scenario.stub_is_global = !regime_has_el0() || one_in(2);
}

/* Distinct ASIDs or VMIDs, which may differ in one bit alone */
static void draw_identifiers(uint16_t *values, unsigned count, bool is_wide)
{
    unsigned bits = is_wide ? 16 : 8, bit = below(bits);

    values[0] = edge_or_below(BIT(bits));
    for (unsigned i = 1; i < count; i++) {
        values[i] = values[i - 1] ^ BIT((bit + i) % bits);
    }
}

static void draw_worlds(void)
{
    bool has_realms = read_sysreg(id_aa64pfr0_el1) >> 52 & 15;
    unsigned states = has_realms ? REALM + 1 : SECURE + 1;
    World *first = &scenario.worlds[0], *second = &scenario.worlds[1];
    uint16_t vmids[MAX_WORLDS];

    scenario.wide_vmids = one_in(2);
    draw_identifiers(vmids, MAX_WORLDS, scenario.wide_vmids);
    scenario.world_count = regime_el() < 3 && one_in(2) ? 2 : 1;
    first->state = one_in(2) ? NON_SECURE : below(states);
    first->vmid = vmids[0];
    if (regime_el() == 1 && one_in(3)) {
        second->state = first->state;
        second->vmid = vmids[1];
    } else {
        second->state = (first->state + between(1, states - 1)) % states;
        second->vmid = vmids[one_in(4)];
    }
}

static void draw_stage2(void)
{
    Format *format = &scenario.stage2;
    unsigned pool_bits;

    *format = draw_controls(true);
    draw_size(format, 32);
    pool_bits = format->input_bits < 48 ? format->input_bits : 48;
    scenario.pool_ipa = align_down(below(BIT(between(30, pool_bits))),
                                   POOL_DISTANCE);
    scenario.pool_level = LAST_LEVEL - (format->start_level < LAST_LEVEL &&
                                        one_in(3));
}

void draw_scenario(Regime regime)
{
    Format controls;

    scenario.regime = regime;
    controls = draw_controls(false);
    for (Half half = LOWER; half < HALVES; half++) {
        Format *format = &scenario.stage1[half];

        *format = controls;
        format->is_upper = half == UPPER;
        format->fng = regime_has_el0() && one_in(3);
        draw_size(format, regime == EL3_ALONE ? 36 : 20);
        scenario.is_shared[half] = !regime_has_el0() || one_in(2);
    }
    if (regime == TWO_STAGES) {
        draw_stage2();
    }
    scenario.wide_asids = one_in(2);
    draw_identifiers(scenario.asids, SPACES, scenario.wide_asids);
    scenario.a1 = one_in(2);
    scenario.a2 = regime_has_el0() && one_in(3);
    scenario.e2h = regime == EL2_AND_0 || (regime != EL2_ALONE && one_in(2));
    scenario.fb = one_in(4);
    scenario.epan = regime_has_el0() && one_in(2);
    scenario.only_pages = one_in(4);
    draw_worlds();
    draw_addresses();
}

void draw_context(Cpu *cpu)
{
    if (!cpu->world || one_in(4)) {
        cpu->world = &scenario.worlds[below(scenario.world_count)];
    }
    cpu->space[LOWER] = below(SPACES);
    cpu->space[UPPER] = scenario.a2 ? below(SPACES) : cpu->space[LOWER];
}

void draw_cpu(Cpu *cpu)
{
    for (Half half = LOWER; half < HALVES; half++) {
        cpu->tbi[half] = !one_in(3);
        cpu->tbid[half] = one_in(2);
    }
    cpu->counts = one_in(2);
    cpu->tlb_size = one_in(4) ? BIT(between(11, 14)) : 0;
    cpu->world = NULL;
    draw_context(cpu);
}
