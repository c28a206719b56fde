/*
 * UNKNOWN bits of the registers, and what the checks take them to be
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * No finding may depend on the value that profile-unknown gave an UNKNOWN bit.
 * So until the guest writes such a bit, the checks see an assumed value in its
 * place: the value under which the unit does the most. A bit that the unit
 * changes by itself becomes UNKNOWN again if the change depends on a random
 * choice.
 *
 * The marks exist only with ProfileCore.sync. Each @word below points into
 * ProfileCore.live.
 */

#ifndef TARGET_ARM_BRBE_CORE_UNKNOWN_H
#define TARGET_ARM_BRBE_CORE_UNKNOWN_H

#include "random.h"
#include "sync.h"

/* The bits of @word that are marked UNKNOWN */
static inline uint64_t profile_unknown_bits(CPUARMState *env,
                                            const uint64_t *word)
{
    ProfileSync *sync = profile_core(env)->sync;

    return sync ? sync->copy[COPY_UNKNOWN][word_number(env, word)] : 0;
}

/* Have the checks take @bits of @word as @assumed. @word does not change. */
static inline void profile_mark_unknown(CPUARMState *env, const uint64_t *word,
                                        uint64_t bits, uint64_t assumed)
{
    ProfileSync *sync = profile_core(env)->sync;
    unsigned number = word_number(env, word);

    if (sync) {
        sync->copy[COPY_UNKNOWN][number] |= bits;
        sync->copy[COPY_ASSUMED][number] &= ~bits;
        sync->copy[COPY_ASSUMED][number] |= assumed & bits;
    }
}

/* Have the checks see the real value of @bits of @word. */
static inline void profile_mark_known(CPUARMState *env, const uint64_t *word,
                                      uint64_t bits)
{
    ProfileSync *sync = profile_core(env)->sync;

    if (sync) {
        sync->copy[COPY_UNKNOWN][word_number(env, word)] &= ~bits;
    }
}

/*
 * For a reset: give @bits of @word, which must be 0, an UNKNOWN value, and have
 * the checks take them as @assumed.
 */
static inline void profile_reset_bits(CPUARMState *env, uint64_t *word,
                                      uint64_t bits, uint64_t assumed)
{
    *word |= profile_unknown(env, bits);
    profile_mark_unknown(env, word, bits, assumed);
}

/*
 * For a reset: set @bits of QEMU's MDCR_EL2 or MDCR_EL3 to @value, and mark
 * them known. The bits take effect at profile_restart(). Does nothing without
 * @el.
 */
static inline void profile_set_mdcr(CPUARMState *env, int el, uint64_t bits,
                                    uint64_t value)
{
    ProfileControls *live = profile_core(env)->controls;
    uint64_t *mdcr = el == 2 ? &env->cp15.mdcr_el2 : &env->cp15.mdcr_el3;

    if (arm_feature(env, el == 2 ? ARM_FEATURE_EL2 : ARM_FEATURE_EL3)) {
        *mdcr = (*mdcr & ~bits) | (value & bits);
        profile_mark_known(env, el == 2 ? &live->mdcr_el2 : &live->mdcr_el3,
                           bits);
    }
}

/* As profile_set_mdcr(), but make @bits UNKNOWN, like profile_reset_bits(). */
static inline void profile_reset_mdcr(CPUARMState *env, int el, uint64_t bits,
                                      uint64_t assumed)
{
    ProfileControls *live = profile_core(env)->controls;

    if (arm_feature(env, el == 2 ? ARM_FEATURE_EL2 : ARM_FEATURE_EL3)) {
        profile_set_mdcr(env, el, bits, profile_unknown(env, bits));
        profile_mark_unknown(env, el == 2 ? &live->mdcr_el2 : &live->mdcr_el3,
                             bits, assumed);
    }
}

#endif
