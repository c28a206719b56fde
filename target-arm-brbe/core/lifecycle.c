/*
 * A CPU's units, from start-up on
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/guest-random.h"
#include "system/tcg.h"
#include "exception.h"
#include "lifecycle.h"
#include "random.h"
#include "sync.h"
#include "update.h"
#include "../hooks.h"

static ProfileCore *make_core(Object *obj)
{
    ARMCPU *cpu = ARM_CPU(obj);

    if (!cpu->profile) {
        cpu->profile = g_new0(ProfileCore, 1);
        config_init(&cpu->profile->config);
    }
    return cpu->profile;
}

void profile_add_common_properties(Object *obj)
{
    config_add_properties(obj, &make_core(obj)->config, true);
}

void profile_add_properties(Object *obj)
{
    ProfileCore *core = make_core(obj);

    config_add_properties(obj, &core->config, false);
    qdev_init_gpio_out_named(DEVICE(obj), &core->spe_interrupt,
                             "spe-interrupt", 1);
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    return !cpu->profile || config_finalize(&cpu->profile->config, cpu, errp);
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

static bool draws_random_numbers(CPUARMState *env)
{
    return id_spe(env_archcpu(env)) || profile_prop(env, PROP_PMU_SKID) ||
           profile_prop(env, PROP_SYNC) == SYNC_RANDOM ||
           profile_prop(env, PROP_UNKNOWN) == UNKNOWN_RANDOM ||
           profile_prop(env, PROP_BRBE_UNKNOWN) == UNKNOWN_RANDOM;
}

void profile_start_units(ARMCPU *cpu, const ProfileUnit *const *table,
                         size_t count)
{
    CPUARMState *env = &cpu->env;
    ProfileCore *core = cpu->profile;
    size_t started = 0;

    for (size_t i = 0; core && i < count; i++) {
        ProfileProperty property = table[i]->property;

        if (profile_prop(env, property)) {
            core->units[started++] = table[i];
            core->unit_state[property] = g_malloc0(table[i]->state_size);
        }
    }
    if (!started) {
        return;
    }
    if (profile_is_late(env) || profile_checking(env) ||
        profile_prop(env, PROP_BRBE_CHECK)) {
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
    memset(core->total, 0, sizeof(core->total));
    memset(&core->live, 0, sizeof(core->live));
    core->caught_up = 0;
    for (const ProfileUnit **unit = core->units; *unit; unit++) {
        if (!(*unit)->is_outside_guest) {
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
