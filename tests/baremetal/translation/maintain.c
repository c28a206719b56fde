/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which TLBIs remove which entries (D8.17.5). */
#include "draw.h"
#include "maintain.h"
#include "tlbi.h"
#include "turns.h"

#define SCALES  4
#define NUMS    32

typedef struct Order {
    const Change *change;
    World *world;
    bool broadcasts;
} Order;

/* The entries that one TLBI by address or by range has to remove */
typedef struct Reach {
    uint64_t first, last;
    int hint;
} Reach;

static bool size_is_used[SCALES][NUMS];
static unsigned sizes_used;

static void run(const Cpu *cpu, const Order *order, Tlbi tlbi, uint64_t operand)
{
    int lowest = tlbi_lowest_el(tlbi);
    int el = between(lowest < regime_el() ? regime_el() : lowest, 3);
    bool is_forced_to_broadcast = scenario.fb && el == 1;

    /* While stage 2 is being changed, EL1 may have no code. */
    if (el == 1 && order->change->tree->format->is_stage2) {
        el = 2;
        is_forced_to_broadcast = false;
    }
    tlbi.scope = !order->broadcasts ? LOCAL :
                 between(!is_forced_to_broadcast, OUTER_SHAREABLE);
    tlbi.is_nxs = one_in(2);
    tlbi_run(cpu, tlbi, el, operand);
}

/* Once for each ASID that the stale entries may be held under */
static void run_for_asids(const Cpu *cpu, const Order *order, Tlbi tlbi,
                          uint64_t operand)
{
    for (unsigned space = 0; space < SPACES; space++) {
        if (order->change->spaces & BIT(space)) {
            run(cpu, order, tlbi, operand | BITS(scenario.asids[space], 48));
        }
    }
}

/* In a host, TLBIs named E1 and those named E2 both act on EL2&0. */
static int draw_el_of_name(void)
{
    return scenario.regime == EL2_AND_0 ? between(1, 2) : regime_el();
}

static void remove_everything(const Cpu *cpu, const Order *order)
{
    bool at_stage2 = order->change->tree->format->is_stage2;
    Tlbi tlbi = { .type = TLBI_ALL, .el = draw_el_of_name() };

    if (scenario.regime == EL2_AND_0 && tlbi.el == 1) {
        tlbi.type = TLBI_VMALL;
    } else if (tlbi.el == 1) {
        tlbi.type = between(at_stage2 ? TLBI_ALL : TLBI_VMALL, TLBI_VMALLS12);
    }
    run(cpu, order, tlbi, 0);
}

/* Any address within an entry removes it, whatever was accessed (R_LGSCG). */
static uint64_t draw_page_of(const Format *format, Stale stale)
{
    uint64_t page = BIT(format->page_shift);

    return stale.first +
           edge_or_below(level_size(format, stale.level) / page) * page;
}

/* A range of any size that touches the entry, often with one of its ends */
static Range draw_range(const Format *format, Stale stale, int hint)
{
    uint64_t page = BIT(format->page_shift);
    uint64_t unit = BIT(range_base_shift(format));
    uint64_t lowest = format->is_upper ? -(unit << 36) : 0;

    /* With a hint, any other BaseADDR makes the range UNPREDICTABLE. */
    if (hint != NO_HINT && level_size(format, hint) > unit) {
        unit = level_size(format, hint);
    }
    for (;;) {
        Range range = { .scale = one_in(3) ? 0 : below(SCALES) };
        uint64_t length, target = draw_page_of(format, stale), before;

        range.num = one_in(2) ? below(NUMS) : BIT(below(6)) - 1;
        length = range_length(format, range);
        before = edge_or_below(length / page) * page;
        range.base = before > target - lowest ? lowest :
                     align_down(target - before, unit);
        if (range.base >= stale.first || stale.first - range.base < length) {
            sizes_used += !size_is_used[range.scale][range.num];
            size_is_used[range.scale][range.num] = true;
            return range;
        }
    }
}

static Reach remove_by_address(const Cpu *cpu, const Order *order, Stale stale)
{
    const Change *change = order->change;
    const Format *format = change->tree->format;
    Tlbi tlbi = {
        .type = format->is_stage2 ? TLBI_IPAS2 : TLBI_VA,
        .el = draw_el_of_name(), .is_range = one_in(2),
    };
    Reach reach = { .hint = NO_HINT };
    uint64_t operand;

    if (!change->has_tables) {
        tlbi.is_last_level = one_in(2);
        /* A range's TTL has no code for level 0. */
        if (stale.level >= tlbi.is_range && one_in(2)) {
            reach.hint = stale.level;
        }
    }
    if (tlbi.is_range) {
        Range range = draw_range(format, stale, reach.hint);

        operand = range_operand(format, range, reach.hint);
        reach.first = range.base;
        if (__builtin_add_overflow(range.base, range_length(format, range) - 1,
                                   &reach.last)) {
            reach.last = UINT64_MAX;
        }
    } else {
        reach.first = reach.last = draw_page_of(format, stale);
        /* The bits below the granule's are ignored (I_HQTLK). */
        operand = address_operand(format,
                                  reach.first + below(BIT(format->page_shift)),
                                  reach.hint);
    }

    if (format->is_stage2 || !format->has_el0) {
        run(cpu, order, tlbi, operand);
    } else if (tlbi.el == 1 && one_in(2)) {
        tlbi.type = TLBI_VAA;
        run(cpu, order, tlbi, operand);
    } else if (change->has_non_global) {
        run_for_asids(cpu, order, tlbi, operand);
    } else {
        run(cpu, order, tlbi, operand | BITS(below(BIT(16)), 48));
    }
    return reach;
}

static bool reaches(Reach reach, const Format *format, Stale stale)
{
    return (reach.hint == NO_HINT || reach.hint == stale.level) &&
           stale.first <= reach.last &&
           stale.first + level_size(format, stale.level) - 1 >= reach.first;
}

static void remove_each(const Cpu *cpu, const Order *order)
{
    const Change *change = order->change;
    const Format *format = change->tree->format;
    bool is_gone[MAX_STALE];

    memset(is_gone, false, change->count);
    for (unsigned i = 0; i < change->count; i++) {
        Reach reach;

        if (is_gone[i]) {
            continue;
        }
        reach = remove_by_address(cpu, order, change->stale[i]);
        for (unsigned later = i + 1; later < change->count; later++) {
            is_gone[later] |= reaches(reach, format, change->stale[later]);
        }
    }
    /* An entry that combines both stages outlives a TLBI by IPA (R_TVTYQ). */
    if (format->is_stage2) {
        run(cpu, order, (Tlbi) { .type = TLBI_VMALL, .el = 1 }, 0);
    }
}

static void obey(Cpu *cpu, void *argument)
{
    const Order *order = argument;
    const Change *change = order->change;

    /* A TLBI acts on the current Security state and VMID. */
    if (cpu->world != order->world) {
        cpu->world = order->world;
        cpu_switch(cpu);
    }
    if (one_in(8)) {
        remove_everything(cpu, order);
    } else if (change->is_whole_space || (!change->has_global && one_in(4))) {
        run_for_asids(cpu, order, (Tlbi) { .type = TLBI_ASID, .el = 1 }, 0);
    } else {
        remove_each(cpu, order);
    }
}

void maintain(const Change *change)
{
    Order order = { change, change->cpu->world, .broadcasts = !one_in(3) };

    if (order.broadcasts) {
        on_cpu(&cpus[below(cpu_count)], obey, &order);
    } else {
        on_each_cpu(obey, &order);
    }
}

unsigned range_sizes_used(void)
{
    return sizes_used;
}
