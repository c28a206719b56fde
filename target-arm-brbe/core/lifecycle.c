/*
 * A CPU's units, from start-up on
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/guest-random.h"
#include "accel/tcg/brbe/turns.h"
#include "exec/translation-block.h"
#include "system/tcg.h"
#include "exception.h"
#include "lifecycle.h"
#include "random.h"
#include "repeat.h"
#include "settle.h"
#include "sync.h"
#include "update.h"
#include "../hooks.h"

void profile_add_properties(ARMCPU *cpu)
{
    ProfileCore *core = g_new0(ProfileCore, 1);

    cpu->profile = core;
    config_add_properties(&core->config, cpu);
    if (!config_needs_max(PROP_SPE, cpu)) {
        qdev_init_gpio_out_named(DEVICE(cpu), &core->spe_interrupt,
                                 "spe-interrupt", 1);
    }
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    return !cpu->profile || config_settle(&cpu->profile->config, cpu, errp);
}

void profile_free(ARMCPU *cpu)
{
    if (!cpu->profile) {
        return;
    }
    CALL_UNITS(&cpu->env, free, cpu);
    for (int i = 0; i < PROP_COUNT; i++) {
        g_free(cpu->profile->unit_state[i]);
    }
    g_free(cpu->profile->sync);
    g_free(cpu->profile);
}

bool arm_cpu_has_exact_pmu(const ARMCPU *cpu)
{
    return cpu->profile && cpu->profile->config.value[PROP_PMU_EXACT];
}

/* Under KVM the ID field is the host's, and the board wires nothing. */
bool arm_cpu_has_spe(const ARMCPU *cpu)
{
    return tcg_enabled() && id_spe(cpu);
}

bool arm_cpu_has_brbe(const ARMCPU *cpu)
{
    return tcg_enabled() && id_brbe(cpu);
}

static bool is_left_without_brbe(ARMCPU *cpu)
{
    uint64_t mask = profile_prop(&cpu->env, PROP_BRBE_CPUS);
    unsigned index = CPU(cpu)->cpu_index;

    return mask != ALL_CPUS && (index >= 64 || !(mask & BIT_ULL(index)));
}

/* These need no unit. */
static void set_identity(ARMCPU *cpu)
{
    uint64_t *pmcr = &cpu->isar.reset_pmcr_el0;

    if (cpu->profile->config.given & BIT(PROP_PMU_COUNTERS)) {
        *pmcr = (*pmcr & ~PMCRN_MASK) |
                profile_prop(&cpu->env, PROP_PMU_COUNTERS) << PMCRN_SHIFT;
    }
    /* With ACPI, only the part number tells one kind of PMU from another. */
    if (is_left_without_brbe(cpu)) {
        cpu->midr ^= BIT(R_MIDR_EL1_PARTNUM_SHIFT);
    }
}

static bool is_wanted(ARMCPU *cpu, ProfileProperty unit)
{
    return profile_prop(&cpu->env, unit) &&
           !(unit == PROP_BRBE && is_left_without_brbe(cpu));
}

static bool draws_random_numbers(CPUARMState *env)
{
    return id_spe(env_archcpu(env)) || profile_prop(env, PROP_PMU_SKID) ||
           profile_prop(env, PROP_SYNC) == SYNC_RANDOM ||
           profile_prop(env, PROP_UNKNOWN) == UNKNOWN_RANDOM;
}

void profile_start_units(ARMCPU *cpu, const ProfileUnit *const *table,
                         size_t count)
{
    CPUARMState *env = &cpu->env;
    ProfileCore *core = cpu->profile;
    size_t started = 0;

    if (!core) {
        return;
    }
    repeat_start(cpu);
    set_identity(cpu);
    for (size_t i = 0; i < count; i++) {
        ProfileProperty property = table[i]->property;

        if (is_wanted(cpu, property)) {
            core->units[started++] = table[i];
            core->unit_state[property] = g_malloc0(table[i]->state_size);
        }
    }
    core->is_enabled = started || turns_enabled;
    if (!core->is_enabled) {
        return;
    }
    cpu->keeps_global_tlbs = started;
    /* Stock's PMU shares its state with a timer, under the BQL. */
    cpu->changes_el_locally = arm_cpu_has_exact_pmu(cpu);
    if (profile_is_late(env) || profile_checking(env)) {
        core->sync = g_new0(ProfileSync, 1);
    }
    CALL_UNITS(env, allocate, cpu);
    CALL_UNITS(env, advertise, cpu);
    CALL_UNITS(env, define_registers, cpu);
    CALL_UNITS(env, init, env);
    profile_watch_exceptions(cpu);
    /* Only if they are used: a replay's log holds each request. */
    if (draws_random_numbers(env)) {
        uint64_t seed;

        qemu_guest_getrandom_nofail(&seed, sizeof(seed));
        profile_seed(env, seed);
    }
}

void profile_clear(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);

    memset(&env->profile.clock, 0,
           sizeof(env->profile) - offsetof(ProfileState, clock));
    env->profile.deadlines.turn = UINT64_MAX;
    memset(core->total, 0, sizeof(core->total));
    memset(&core->live, 0, sizeof(core->live));
    memset(core->tallied, 0, sizeof(core->tallied));
    core->caught_up = 0;
    if (core->sync) {
        memset(&core->sync->unknown, 0, sizeof(core->sync->unknown));
    }
    for (const ProfileUnit **unit = core->units; *unit; unit++) {
        if (!(*unit)->is_outside_guest && !(*unit)->clears_itself) {
            memset(core->unit_state[(*unit)->property], 0, (*unit)->state_size);
        }
    }
    CALL_UNITS(env, init, env);
    profile_restart(env);
}

/* Every reset is a cold one. */
void profile_reset(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;

    /*
     * Code is translated for one set of features, so the second kind of CPU
     * must not share it. A real cluster would be a second process for gdb.
     */
    if (cpu->profile && is_left_without_brbe(cpu)) {
        CPU(cpu)->tcg_cflags &= ~BIT(CF_CLUSTER_SHIFT);
    }
    if (profile_enabled(env)) {
        profile_clear(env);
        CALL_UNITS(env, reset, env);
        profile_restart(env);
    }
}

void profile_firmware_reset(ARMCPU *cpu, int target_el)
{
    CPUARMState *env = &cpu->env;

    if (profile_enabled(env)) {
        CALL_UNITS(env, firmware_reset, env, target_el);
        profile_restart(env);
    }
}
