/*
 * Creating, starting, resetting and freeing a CPU's units
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/guest-random.h"
#include "accel/tcg/brbe/turns.h"
#include "exec/translation-block.h"
#include "exception.h"
#include "fgt2.h"
#include "lifecycle.h"
#include "random.h"
#include "repeat.h"
#include "sync.h"
#include "update.h"
#include "../config/identity.h"
#include "../config/validate.h"
#include "../hooks.h"

void profile_add_properties(ARMCPU *cpu)
{
    cpu->profile = g_new0(ProfileCore, 1);
    config_add_properties(&cpu->profile->config, cpu);
}

bool profile_finalize(ARMCPU *cpu, Error **errp)
{
    return !cpu->profile || config_validate(&cpu->profile->config, cpu, errp);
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
    sync_free(cpu->profile->sync);
    g_free(cpu->profile->live);
    g_free(cpu->profile);
}

/* Whether any unit or strict property makes random choices */
static bool uses_random_numbers(CPUARMState *env)
{
    FOR_EACH_UNIT(unit, env) {
        if ((*unit)->seed) {
            return true;
        }
    }
    return profile_prop(env, PROP_SKID) ||
           profile_prop(env, PROP_SYNC) == SYNC_RANDOM ||
           profile_prop(env, PROP_UNKNOWN) == UNKNOWN_RANDOM;
}

/* Give each unit that is on its state, and its block of the registers. */
static void allocate_units(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);
    size_t size = sizeof(ProfileControls);
    uint64_t activities = 0;
    char *next;

    FOR_EACH_UNIT(unit, env) {
        assert(!(activities & (*unit)->activities));
        activities |= (*unit)->activities;
        size += (*unit)->registers_size;
    }
    core->register_words = size / sizeof(uint64_t);
    assert(core->register_words <= MAX_REGISTER_WORDS);
    core->live = g_malloc0(size);
    next = (char *)(core->controls + 1);
    FOR_EACH_UNIT(unit, env) {
        core->unit_state[(*unit)->property] = g_malloc0((*unit)->state_size);
        core->unit_registers[(*unit)->property] = next;
        next += (*unit)->registers_size;
    }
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
    config_set_identity(&core->config, cpu);
    for (size_t i = 0; i < count; i++) {
        if (config_turns_on(&core->config, table[i]->property, cpu)) {
            core->units[started++] = table[i];
        }
    }
    if (!started && !turns_enabled) {
        return;
    }
    allocate_units(env);
    if (profile_is_late(env) || profile_checking(env)) {
        core->sync = sync_new(core->register_words);
    }
    CALL_UNITS(env, allocate, cpu);
    CALL_UNITS(env, advertise, cpu);
    CALL_UNITS(env, define_registers, cpu);
    fgt2_define_registers(cpu);
    CALL_UNITS(env, init, env);
    profile_watch_exceptions(cpu);
    /* Ask for a seed only if it is used: a replay's log holds each request. */
    if (uses_random_numbers(env)) {
        uint64_t seed;

        qemu_guest_getrandom_nofail(&seed, sizeof(seed));
        profile_seed(env, seed);
    }
}

void profile_clear(CPUARMState *env)
{
    ProfileCore *core = profile_core(env);

    CALL_UNITS(env, before_clear, env);
    memset(&env->profile.clock, 0,
           sizeof(env->profile) - offsetof(ProfileState, clock));
    env->profile.deadlines.turn = UINT64_MAX;
    memset(core->total, 0, sizeof(core->total));
    memset(core->live, 0, profile_registers_size(env));
    memset(core->tallied, 0, sizeof(core->tallied));
    core->caught_up = 0;
    if (core->sync) {
        memset(core->sync->copy[COPY_UNKNOWN], 0, profile_registers_size(env));
    }
    FOR_EACH_UNIT(unit, env) {
        memset((char *)core->unit_state[(*unit)->property] + (*unit)->kept_size,
               0, (*unit)->state_size - (*unit)->kept_size);
    }
    CALL_UNITS(env, init, env);
    profile_restart(env);
}

/* Every reset is a cold reset. */
void profile_reset(ARMCPU *cpu)
{
    CPUARMState *env = &cpu->env;

    /*
     * A TB is translated for one set of features, so the second kind of CPU
     * must not share TBs with the first. Change only the cluster in its cflags:
     * gdb would see a real cluster as a second process.
     */
    if (cpu->profile && config_is_second_kind(&cpu->profile->config, cpu)) {
        CPU(cpu)->tcg_cflags &= ~BIT(CF_CLUSTER_SHIFT);
    }
    if (profile_enabled(env)) {
        profile_clear(env);
        CALL_UNITS(env, reset, env);
        fgt2_reset(env);
        profile_restart(env);
    }
}

void profile_firmware_reset(ARMCPU *cpu, int target_el)
{
    CPUARMState *env = &cpu->env;

    if (profile_enabled(env)) {
        CALL_UNITS(env, firmware_reset, env, target_el);
        fgt2_firmware_reset(env, target_el);
        profile_restart(env);
    }
}
