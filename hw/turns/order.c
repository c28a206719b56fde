/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Chooses the CPU and the length of each turn, from the seed.
 *
 * A race needs one CPU to stop within a window of a few instructions while
 * another goes on. To seek races, turns end in three ways:
 *
 * - After a random number of ticks, of any order of magnitude, as in rr's chaos
 *   mode. That finds windows in code that runs often.
 * - In bursts of very short turns, for races that need several switches.
 * - At sites: loads and stores that the seed picks by their place in the code,
 *   not by how often they run. A window that opens only once is then as likely
 *   to be tried as any other.
 */
#include "qemu/osdep.h"
#include "exec/tb-flush.h"
#include "hw/core/cpu.h"
#include "migration/vmstate.h"
#include "target/arm/brbe/core/splitmix.h"
#include "clock.h"
#include "order.h"
#include "turns.h"

/* The monitor, and input from the host, wait for the end of a turn. */
#define MAX_TURN_BITS 18
#define MIN_TURN_BITS 12

/*
 * The virt board's limit. More CPUs would share entries of spins[], which
 * affects only the rate of the guest's clock.
 */
#define MAX_CPUS 512

#define TURNS_PER_BURST 16
#define BURST_ODDS 16
#define BURST_BITS 9

#define SITE_ODDS 16
#define SITES (1 << 18)
/* Every second turn that a site ends halves its chance, down to 1 in 2^10. */
#define MAX_SITE_BITS 10

typedef struct {
    uint64_t random;
    uint64_t site_key;      /* 0 if there are no sites */
    bool seeks_races;
    int32_t cpu_index;
    uint32_t busy;
    int64_t turn_end;
    uint8_t burst_turns;
    uint8_t burst_bits;
    uint8_t spins[MAX_CPUS];    /* whether each CPU gave its last turn away */
    uint8_t site_uses[SITES];
} TurnsOrder;

static TurnsOrder order;
/* Sites are compiled into TBs, so a new key needs a flush of all TBs. */
static uint64_t translated_site_key;

static uint64_t draw_below(uint64_t limit)
{
    return random_next(&order.random) % limit;
}

static void translate_for_sites(void)
{
    if (translated_site_key != order.site_key) {
        translated_site_key = order.site_key;
        tb_flush__exclusive_or_serial();
    }
}

void turns_order_seed(uint64_t seed, bool seeks_races)
{
    order.random = seed;
    order.seeks_races = seeks_races;
    order.site_key = seeks_races && CPU_NEXT(first_cpu) ?
                     random_next(&order.random) | 1 : 0;
    order.turn_end = 0;
    memset(order.site_uses, 0, sizeof(order.site_uses));
}

static bool is_busy(CPUState *cpu)
{
    return !cpu->halted || cpu_has_work(cpu);
}

static uint8_t *spins(const CPUState *cpu)
{
    return &order.spins[cpu->cpu_index % MAX_CPUS];
}

static int64_t draw_length(void)
{
    const int64_t longest = BIT(MAX_TURN_BITS);

    if (order.busy == 1) {
        return longest;
    }
    /* Each turn's end cuts a TB in two, and both parts need translating. */
    if (!order.seeks_races) {
        return longest - draw_below(longest / 2);
    }
    if (!order.burst_turns && !draw_below(BURST_ODDS)) {
        order.burst_turns = TURNS_PER_BURST;
        order.burst_bits = draw_below(BURST_BITS);
    }
    if (order.burst_turns) {
        order.burst_turns--;
        return 1 + draw_below(BIT(order.burst_bits % BURST_BITS));
    }
    return 1 + draw_below(longest >>
                          draw_below(MAX_TURN_BITS - MIN_TURN_BITS + 1));
}

static CPUState *next_busy(CPUState *cpu)
{
    do {
        cpu = CPU_NEXT(cpu) ?: first_cpu;
    } while (!is_busy(cpu));
    return cpu;
}

static CPUState *begin_turn(CPUState *last)
{
    unsigned busy = 0, working = 0, passed_over;
    CPUState *cpu;

    CPU_FOREACH(cpu) {
        busy += is_busy(cpu);
        working += is_busy(cpu) && !*spins(cpu);
    }
    if (!busy) {
        order.turn_end = 0;
        return NULL;
    }
    /* The CPU that ran last may be spinning, so it goes on only if alone. */
    passed_over = order.seeks_races && busy > 1 ?
                  draw_below(busy - is_busy(last)) : 0;
    cpu = next_busy(last);
    while (passed_over--) {
        cpu = next_busy(cpu);
    }
    order.cpu_index = cpu->cpu_index;
    order.busy = busy;
    order.turn_end = turns_ticks() + draw_length();
    /* A CPU that spins uses no ticks, so it must not slow the clock down. */
    turns_clock_begin_turn(working + *spins(cpu));
    *spins(cpu) = false;
    return cpu;
}

CPUState *turns_whose(int64_t *ticks_left)
{
    CPUState *cpu = qemu_get_cpu(order.cpu_index) ?: first_cpu;

    translate_for_sites();
    if (turns_ticks() >= order.turn_end || !is_busy(cpu)) {
        cpu = begin_turn(cpu);
    }
    *ticks_left = order.turn_end - turns_ticks();
    return cpu;
}

void turns_end_turn(void)
{
    if (CPU_NEXT(first_cpu)) {
        order.turn_end = 0;
        cpu_exit(current_cpu ?: first_cpu);
    }
}

void turns_give_way(void)
{
    if (turns_enabled) {
        *spins(current_cpu) = true;
        turns_end_turn();
    }
}

int turns_find_site(uint64_t identity)
{
    uint64_t hash = random_peek(identity ^ order.site_key);

    return !order.site_key || hash % SITE_ODDS ? -1 : (hash >> 32) % SITES;
}

void turns_pass_site(unsigned site)
{
    uint8_t *uses = &order.site_uses[site];

    /* Use a site up only while there is another CPU to race with. */
    if (order.busy > 1 && !(random_next(&order.random) &
                            (BIT(MIN(*uses / 2, MAX_SITE_BITS)) - 1))) {
        *uses += *uses < 2 * MAX_SITE_BITS;
        turns_end_turn();
    }
}

static bool has_sites(void *opaque, int version)
{
    return order.site_key;
}

static const VMStateDescription vmstate_order = {
    .name = "brbe-turns/order",
    .version_id = 1,
    .minimum_version_id = 1,
    /* Load last: a device that raises an interrupt as it loads ends a turn. */
    .priority = MIG_PRI_LOW,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(random, TurnsOrder),
        VMSTATE_UINT64(site_key, TurnsOrder),
        VMSTATE_BOOL(seeks_races, TurnsOrder),
        VMSTATE_INT32(cpu_index, TurnsOrder),
        VMSTATE_UINT32(busy, TurnsOrder),
        VMSTATE_INT64(turn_end, TurnsOrder),
        VMSTATE_UINT8(burst_turns, TurnsOrder),
        VMSTATE_UINT8(burst_bits, TurnsOrder),
        VMSTATE_BUFFER(spins, TurnsOrder),
        VMSTATE_BUFFER_TEST(site_uses, TurnsOrder, has_sites),
        VMSTATE_END_OF_LIST()
    },
};

void turns_order_init(uint64_t seed)
{
    order.random = seed;
    vmstate_register(NULL, 0, &vmstate_order, &order);
}
