/*
 * The helpers that generated code calls, but for the memory model's
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "tcg/tcg-op-common.h"
#include "accel/tcg/brbe/turns.h"
#include "helper.h"
#include "../core/drain.h"
#include "../core/repeat.h"
#include "../core/update.h"
#include "../counts/calls.h"
#include "../ete/session.h"
#include "../model/state.h"
#include "../spe/sample.h"

#define HELPER_H "target/arm/brbe/tcg/helper-defs.h"
#include "exec/helper-info.c.inc"

void HELPER(profile_pass_site)(uint32_t site)
{
    turns_pass_site(site);
}

void HELPER(profile_swapped)(uint64_t loaded, uint64_t stored)
{
    repeat_after_swap(loaded, stored);
}

void HELPER(profile_isb)(CPUARMState *env)
{
    profile_synchronise(env, NULL);
}

void HELPER(profile_dsb)(CPUARMState *env)
{
    drain_at_dsb(env);
}

void HELPER(profile_before_regime_write)(CPUARMState *env)
{
    drain_before_regime_write(env);
}

void HELPER(profile_after_regime_write)(CPUARMState *env, uint32_t key)
{
    drain_after_regime_write(env, key);
}

void HELPER(profile_count_branch)(CPUARMState *env, uint32_t events)
{
    profile_count(env, events);
}

/* Count the events of one instruction with the INSN_* @traits. */
void HELPER(profile_count_access)(CPUARMState *env, uint32_t traits)
{
    if (traits & INSN_LOAD) {
        profile_count(env, BIT(EVENT_LOAD) | BIT(EVENT_ACCESS));
    }
    if (traits & INSN_STORE) {
        profile_count(env, BIT(EVENT_STORE) | BIT(EVENT_ACCESS));
    }
    if ((traits & INSN_MEMORY) == INSN_MEMORY) {
        profile_count(env, BIT(EVENT_LOAD_AND_STORE));
    }
    if (traits & INSN_SVE) {
        profile_count(env, BIT(EVENT_SVE));
    }
    if (traits & INSN_SME) {
        profile_count(env, BIT(EVENT_SME) |
                           (traits & INSN_MEMORY ? 0 : BIT(EVENT_SME_DATA)));
    }
}

void HELPER(profile_count_details)(CPUARMState *env, uint32_t details)
{
    profile_count_from(env, EVENT_DETAIL, details);
}

/* Returns 1 if the dynamic predictor missed. */
uint32_t HELPER(profile_predict)(CPUARMState *env, uint64_t pc, uint64_t target,
                                 uint32_t kind)
{
    return predict_transfer(predictor_state(env), kind, pc, target);
}

#define FOLLOWER(name)                                                      \
    void HELPER(counts_##name)(CPUARMState *env, uint64_t branch,           \
                               uint64_t now, uint64_t sp, uint64_t address) \
    {                                                                       \
        calls_##name(env, branch, now, sp, address);                        \
    }

FOLLOWER(call)
FOLLOWER(direct_jump)
FOLLOWER(indirect_jump)
FOLLOWER(return)

void HELPER(ete_tsb)(CPUARMState *env)
{
    ete_run_tsb(env);
}

void HELPER(spe_psb)(CPUARMState *env)
{
    drain_at_csync(env, &spe_state(env)->buffer);
}

void HELPER(spe_begin_sample)(CPUARMState *env, uint32_t word)
{
    spe_begin_sample(env, word);
    /*
     * Drop the flag, or the next TB would be translated with it only to find
     * that the clock is at its limit.
     */
    profile_drop_flags(env, SPE_TB_SAMPLE);
}

void HELPER(spe_branch)(CPUARMState *env, uint32_t taken, uint32_t missed)
{
    spe_note_branch(env, taken, missed);
}

void HELPER(spe_vncr_access)(CPUARMState *env, uint64_t address,
                             uint32_t traits)
{
    spe_note_vncr_access(env, address, traits);
}
