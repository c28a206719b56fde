/*
 * Generated code that counts and samples loads, stores, SVE and SME
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
#include "../core/tally.h"
#include "../isa/classify.h"

void gen_profile_store_exclusive(DisasContext *s, TCGv_i64 address,
                                 TCGv_i64 failed)
{
    TCGv_i64 zero = tcg_constant_i64(0);
    TCGv_i64 marked = tcg_temp_new_i64();

    s->profile.traits = INSN_STORE | INSN_EXCLUSIVE;
    tcg_gen_ori_i64(marked, address, EXCLUSIVE_FAILED);
    tcg_gen_movcond_i64(TCG_COND_NE, marked, failed, zero, marked, zero);
    tcg_gen_st_i64(marked, tcg_env, FAILED_EXCLUSIVE(s));
}

void gen_profile_vncr_access(DisasContext *s, TCGv_i64 address, bool is_read)
{
    s->profile.traits = INSN_SYSREG | (is_read ? INSN_LOAD : INSN_STORE);
    if (s->profile.flags & SPE_TB_SAMPLE) {
        gen_helper_spe_vncr_access(tcg_env, address,
                                   tcg_constant_i32(s->profile.traits));
    }
}

/* A store-exclusive that fails is not counted (D14.3, ST_RETIRED). */
static TCGv_i32 gen_counted_traits(DisasContext *s, uint32_t traits)
{
    if (!(traits & INSN_EXCLUSIVE) || !(traits & INSN_STORE)) {
        return tcg_constant_i32(traits);
    }
    return gen_if_exclusive_failed(s, 0, traits);
}

/*
 * Add an access to the tally. The TB loads the word once and each sum starts
 * from that load, so that no sum waits for the store before it.
 */
static void gen_tally_access(ProfileDisas *p, uint32_t traits)
{
    const size_t word = PROFILE_OFFSET(tally[TALLY_WORD_OF_ACCESSES]);
    TCGv_i64 sum = tcg_temp_new_i64();

    if (!p->accesses_before) {
        p->accesses_before = tcg_temp_new_i64();
        tcg_gen_ld_i64(p->accesses_before, tcg_env, word);
    }
    p->accesses_added += tally_addend(
        TALLY_WORD_OF_ACCESSES,
        (traits & INSN_LOAD ? BIT(EVENT_LOAD) : 0) |
        (traits & INSN_STORE ? BIT(EVENT_STORE) : 0) |
        ((traits & INSN_MEMORY) == INSN_MEMORY) * BIT(EVENT_LOAD_AND_STORE));
    tcg_gen_addi_i64(sum, p->accesses_before, p->accesses_added);
    tcg_gen_st_i64(sum, tcg_env, word);
}

/* Count the events of @traits: inline if the tally can, else in a helper. */
static void gen_count_access(DisasContext *s, uint32_t traits)
{
    bool tallies = s->profile.flags & PROFILE_TB_TALLY;

    if (!(s->profile.flags & PROFILE_TB_CLASS_EVENTS) ||
        !(traits & (INSN_MEMORY | INSN_SVE | INSN_SME))) {
        return;
    }
    if (tallies && !(traits & (INSN_EXCLUSIVE | INSN_SVE | INSN_SME))) {
        gen_tally_access(&s->profile, traits);
        return;
    }
    gen_helper_profile_count_access(tcg_env, gen_counted_traits(s, traits));
    if (counts_details(s)) {
        gen_profile_access_details(traits);
    }
    /* End the TB, since only the next TB's entry acts on an overflow. */
    if (!tallies) {
        profile_stop_after_insn(s);
    }
}

void gen_profile_access(DisasContext *s, uint32_t traits)
{
    traits = s->profile.traits ?: traits;
    s->profile.traits = 0;
    gen_count_access(s, traits);
    /* The memory model comes last, since its helper may leave the TB. */
    if (s->profile.models_memory && (traits & INSN_MEMORY)) {
        gen_memory_access(s, traits);
    }
}

void gen_profile_a64_access(DisasContext *s)
{
    if ((s->profile.flags & PROFILE_TB_CLASS_EVENTS) ||
        s->profile.models_memory) {
        gen_profile_access(s, a64_classify(s->insn, s->gcs_en).traits);
    }
}
