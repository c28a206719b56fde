/*
 * What QEMU's pointer authentication shares with the inline code
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_SIGNATURE_H
#define TARGET_ARM_BRBE_SPEED_SIGNATURE_H

#include "qemu/host-utils.h"

/* 2^64 over the golden ratio. With this, even keys of 0 give a good hash. */
#define QUICK_SIGNATURE_SALT 0x9e3779b97f4a7c15ULL

/*
 * The hash of pauth-quick=on, which catches accidents and not attacks.
 * gen_quick_signature() in pauth.c must agree.
 */
static inline uint64_t quick_signature(uint64_t pointer, uint64_t modifier,
                                       uint64_t key_low, uint64_t key_high)
{
    uint64_t low, high;

    mulu64(&low, &high, pointer ^ key_low ^ QUICK_SIGNATURE_SALT,
           modifier ^ key_high ^ QUICK_SIGNATURE_SALT);
    /* Only the top bits are kept, so carry every other bit up to those. */
    return (low ^ high) * QUICK_SIGNATURE_SALT;
}

/*
 * In pauth_helper.c: bring the current EL's pauth_memo up to date. Returns 1 if
 * key IA only XORs a hash into the memo's field, else 2 if key IB does, else 0.
 * Linux turns IB on and off, so a flag for each would double its TBs.
 */
int pauth_plain_keys(CPUARMState *env);

#endif
