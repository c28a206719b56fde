/*
 * Reads and writes of the units' registers. A write takes effect at once, or
 * joins the list in sync.c on a machine that delays or checks writes.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "access.h"
#include "unknown.h"
#include "update.h"
#include "../hooks.h"

/* A read must see a count move in finite time (D24.1.2.2, Table D24-2). */
#define MAX_STALE_INSNS 4096

/* op0, op1, CRn, CRm and op2, as in an MSR */
#define ENCODING_MDCR_EL3 (3 << 14 | 6 << 11 | 1 << 7 | 3 << 3 | 1)

/*
 * The encoding in the running MRS or MSR, or in its AArch32 form. @ri will not
 * do: HCR_EL2.E2H gives an _EL1 name the same @ri as its _EL2 target.
 */
static uint32_t encoding_used(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return is_a64(env) ? env->profile.system_encoding :
                         BIT(16) | ri->crn << 7 | ri->crm << 3 | ri->opc2;
}

uint64_t profile_as_written(CPUARMState *env, const uint64_t *word)
{
    return profile_core(env)->sync ?
           sync_as_written(env, word_number(env, word)) : *word;
}

/* Name @entry, check it against the earlier writes, and add it to the list. */
static void add_entry(CPUARMState *env, const char *name, SyncEntry *entry)
{
    g_strlcpy(entry->name, name, sizeof(entry->name));
    entry->pc = profile_pc(env);
    sync_make_room(env);
    if (profile_checking(env)) {
        hazard_check_write(env, entry);
    }
    sync_add(env, *entry);
}

void profile_write(CPUARMState *env, const ProfileWrite *write)
{
    uint64_t before = profile_as_written(env, write->word);
    uint64_t after = (before & ~write->clear) | write->set;
    uint64_t unsure, changed;

    if (likely(!profile_core(env)->sync)) {
        sync_store(env, write->word, after);
        return;
    }
    unsure = write->moves ? UINT64_MAX : profile_unknown_bits(env, write->word);
    changed = (before ^ after) | (unsure & (write->clear | write->set));
    add_entry(env, write->name ?: write->ri->name, &(SyncEntry) {
        .word = word_number(env, write->word),
        .clear = write->clear, .set = write->set,
        .encoding = write->indirect ? ENCODING_INDIRECT :
                                      encoding_used(env, write->ri),
        .changed = changed,
        .concerns = changed & write->setup_bits ? write->concerns : 0,
    });
}

void profile_note_effect(CPUARMState *env, const char *name, uint64_t *word,
                         uint64_t concerns)
{
    if (profile_core(env)->sync) {
        add_entry(env, name, &(SyncEntry) {
            .word = word_number(env, word), .encoding = ENCODING_INDIRECT,
            .in_effect = true, .changed = UINT64_MAX, .concerns = concerns,
        });
    }
}

void profile_complete_writes(CPUARMState *env, const uint64_t *word)
{
    if (profile_core(env)->sync) {
        sync_complete_word(env, word_number(env, word));
    }
}

/*
 * Count reads to detect a polling loop, since the clock stops while no unit is
 * counting. The loop may be waiting for any write, so all take effect.
 */
void profile_before_late_read(CPUARMState *env)
{
    ProfileSync *sync = profile_core(env)->sync;

    if (++sync->polls >= MAX_POLLS) {
        sync->polls = 0;
        profile_before_write(env);
        sync_complete_due(env, DUE_AT_CSE);
        profile_after_write(env);
        sync_make_visible(env);
    } else if (profile_comes_early(env, 4)) {
        sync_make_visible(env);
    }
}

/* @needs_stopped is as in ProfileUse. */
static uint64_t read_word(CPUARMState *env, const ARMCPRegInfo *ri,
                          const uint64_t *word, uint64_t needs_stopped)
{
    if (profile_checking(env)) {
        hazard_check_use(env, &(ProfileUse) {
            .subject = ri->name, .verb = "is read",
            .needs_stopped = needs_stopped,
            .word = word, .bits = UINT64_MAX,
            .encoding = encoding_used(env, ri),
        });
    }
    if (!profile_is_late(env)) {
        return *word;
    }
    profile_before_late_read(env);
    return sync_visible_value(env, word_number(env, word),
                              encoding_used(env, ri));
}

uint64_t profile_read(CPUARMState *env, const ARMCPRegInfo *ri,
                      const uint64_t *word)
{
    return read_word(env, ri, word, 0);
}

uint64_t profile_read_moving(CPUARMState *env, const ARMCPRegInfo *ri,
                             const uint64_t *word, uint64_t counters)
{
    if (profile_is_late(env) &&
        clock_now(env) - profile_core(env)->sync->visible_at >=
        MAX_STALE_INSNS) {
        profile_before_write(env);
        profile_complete_writes(env, word);
        profile_after_write(env);
        sync_make_visible(env);
    }
    return read_word(env, ri, word, counters);
}

/* Pass @value, QEMU's MDCR_EL2 or MDCR_EL3, on to @word if it was written. */
static void write_mdcr(CPUARMState *env, int el, uint64_t *word, uint64_t value)
{
    /*
     * The hook does not say which MDCR was written, and with UNKNOWN bits the
     * values cannot tell. EL3 is always AArch64, so AArch32 writes only EL2's.
     */
    int named = is_a64(env) &&
                env->profile.system_encoding == ENCODING_MDCR_EL3 ? 3 : 2;
    bool changes = profile_unknown_bits(env, word) ?
                   el == named : value != profile_as_written(env, word);

    /* The write is indirect: QEMU holds the register, and answers its reads. */
    if (changes) {
        profile_write(env, &(ProfileWrite) {
            .name = el == 2 ? "MDCR_EL2" : "MDCR_EL3", .word = word,
            .clear = UINT64_MAX, .set = value, .indirect = true,
        });
    }
}

void profile_mdcr_written(CPUARMState *env)
{
    /* Ignore migration's writes: profile_post_load() picks their values up. */
    if (profile_enabled(env) && on_own_vcpu(env)) {
        ProfileControls *live = profile_core(env)->controls;

        profile_before_write(env);
        write_mdcr(env, 2, &live->mdcr_el2, env->cp15.mdcr_el2);
        write_mdcr(env, 3, &live->mdcr_el3, env->cp15.mdcr_el3);
        profile_after_write(env);
    }
}
