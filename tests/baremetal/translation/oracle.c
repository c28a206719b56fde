/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * An oracle for translation. Each seed draws a regime, builds its tables, uses
 * them for data and code, and changes them with the least maintenance that the
 * architecture allows. Every access must do what a plain walk says.
 *
 * -append takes seed= (the first), scenarios=, cpus=, and shown= for the number
 * of each regime's failures to explain.
 */
#include "changes.h"
#include "draw.h"
#include "log.h"
#include "maintain.h"
#include "probe.h"
#include "tlbi.h"
#include "turns.h"
#include "walk.h"

#define STEPS           100
#define FAILURES_SHOWN  3
/* The 78 TLBIs that -cpu max has for VAs and IPAs, and their nXS forms */
#define TLBI_ENCODINGS  156
#define RANGE_SIZES     128

static const char *const regime_names[REGIMES] = {
    "EL1&0", "EL1&0 with stage 2", "EL2&0", "EL2", "EL3",
};

static uint64_t verdicts[REGIMES][VERDICTS];
static bool has_differed;
/*
 * A scenario may use few modes and addresses. QEMU's TLBs then hold only one
 * sort of entry, and have no other reason to be emptied.
 */
static unsigned modes, address_count;

static Access draw_way(uint64_t address)
{
    Access access = { address, one_in(2) ? LOAD : below(GCS_STORE + 1), 0 };

    do {
        access.mode = below(MODES);
    } while (!(modes & BIT(access.mode)));
    if (access.mode == AS_IF_EL0 && access.kind >= CALL) {
        access.mode = AT_EL0;
    }
    return access;
}

static uint64_t untagged(uint64_t address)
{
    return with_tag(address, half_of(address) == UPPER ? 0xff : 0);
}

/* Adds an access to those that the CPU keeps making, mostly one that works. */
static void draw_access(Cpu *cpu)
{
    unsigned which = below(address_count);
    uint64_t address = scenario.addresses[which];
    Access access;

    if (cpu->recent_count && one_in(3)) {
        address = cpu->recent[below(cpu->recent_count)].address;
    } else if (cpu->tbi[half_of(address)] || one_in(32)) {
        address = with_tag(address,
                           one_in(8) ? below(256) : scenario.tags[which]);
    }
    populate(cpu, cpu->space[half_of(address)], untagged(address));
    do {
        access = draw_way(address);
    } while (walk(cpu, access).fault != NO_FAULT && !one_in(6));

    if (cpu->recent_count < RECENT_ACCESSES) {
        cpu->recent[cpu->recent_count++] = access;
    } else {
        cpu->recent[below(RECENT_ACCESSES)] = access;
    }
}

static void make_accesses(Cpu *cpu, void *unused)
{
    if (!cpu->recent_count || one_in(2)) {
        draw_access(cpu);
    }
    for (unsigned i = 0; i < cpu->recent_count && !has_differed; i++) {
        Verdict verdict = probe(cpu, cpu->recent[i]);

        verdicts[scenario.regime][verdict]++;
        has_differed = verdict == DIFFERS;
    }
}

static void switch_context(Cpu *cpu, void *unused)
{
    draw_context(cpu);
    LOG("CPU %lu: Security state %lu, VMID %lx, ASIDs %lx and %lx", cpu->index,
        cpu->world->state, cpu->world->vmid, scenario.asids[cpu->space[LOWER]],
        scenario.asids[cpu->space[UPPER]]);
    cpu_switch(cpu);
    for (unsigned i = 0; i < cpu->recent_count; i++) {
        uint64_t address = untagged(cpu->recent[i].address);

        populate(cpu, cpu->space[half_of(address)], address);
    }
}

/* Changes a context or a mapping, mostly one that a TLB holds. */
static void change_something(void)
{
    Cpu *cpu = &cpus[below(cpu_count)];
    uint64_t address = untagged(cpu->recent[below(cpu->recent_count)].address);
    unsigned space = one_in(8) ? below(SPACES) : cpu->space[half_of(address)];
    unsigned choice = below(32);

    if (choice < 4) {
        on_cpu(cpu, switch_context, NULL);
    } else if (choice < 5) {
        renew(cpu, space);
    } else if (choice < 9 && scenario.regime == TWO_STAGES) {
        move_tables(cpu, space, address);
    } else if (choice < 16) {
        protect(cpu, space, address);
    } else {
        remap(cpu, space, address);
    }
}

static void enter(Cpu *cpu, void *unused)
{
    draw_cpu(cpu);
    cpu_enter_scenario(cpu);
}

static void leave(Cpu *cpu, void *unused)
{
    cpu_leave_scenario(cpu);
}

static void describe_format(const char *name, const Format *format)
{
    print("#   %s: %u-bit pages, %u-bit input%s%s%s%s%s\n", name,
          format->page_shift, format->input_bits, format->ds ? ", DS" : "",
          format->ha ? ", HA" : "", format->hd ? ", HD" : "",
          format->fng ? ", FNG" : "", format->is_indirect ? ", PIE" : "");
}

static void describe_failure(uint64_t seed)
{
    print("# seed=%lu, in %s:\n", seed, regime_names[scenario.regime]);
    describe_format("TTBR0", &scenario.stage1[LOWER]);
    if (regime_has_el0()) {
        describe_format("TTBR1", &scenario.stage1[UPPER]);
    }
    if (scenario.regime == TWO_STAGES) {
        describe_format("stage 2", &scenario.stage2);
    }
    log_print();
}

static void run_scenario(uint64_t seed)
{
    draw_state = seed * seed;
    draw_scenario(seed % REGIMES);
    modes = regime_has_el0() ? 1 + below(BIT(MODES) - 1) : BIT(PRIVILEGED);
    address_count = one_in(2) ? ADDRESSES : between(1, 3);
    scenario_build();
    log_clear();
    has_differed = false;

    on_each_cpu(enter, NULL);
    on_each_cpu(make_accesses, NULL);
    for (unsigned step = 0; step < STEPS && !has_differed; step++) {
        change_something();
        on_each_cpu(make_accesses, NULL);
    }
    on_each_cpu(leave, NULL);
}

int main(void)
{
    uint64_t first = arg_value("seed", 1), count = arg_value("scenarios", 1);
    uint64_t shown = arg_value("shown", FAILURES_SHOWN);

    start_cpus(arg_value("cpus", 1));
    for (uint64_t seed = first; seed < first + count; seed++) {
        run_scenario(seed);
        if (has_differed && verdicts[scenario.regime][DIFFERS] <= shown) {
            describe_failure(seed);
        }
    }
    for (Regime regime = 0; regime < REGIMES; regime++) {
        const uint64_t *had = verdicts[regime];

        check_context("%s", regime_names[regime]);
        check(had[REACHED] > had[FAULTED] / 2 + had[NOT_TRIED] && had[FAULTED],
              "%lu accesses reached memory and %lu faulted", had[REACHED],
              had[FAULTED]);
        check_eq(had[DIFFERS], 0, "none differs from a walk of the tables");
    }
    check_context("%s", "");
    check_eq(tlbi_encodings_run(), TLBI_ENCODINGS, "every TLBI was run");
    check_eq(range_sizes_used(), RANGE_SIZES, "so was every SCALE and NUM");
    return 0;
}
