/*
 * The start of an A64 TB, where what measures the TB limits its speed-ups
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "core/profile.h"
#include "speed/switch.h"

void gen_a64_tb_start(DisasContext *s)
{
    unsigned limits = 0;

    gen_profile_tb_start(s);
    /* A sampled instruction drops its own TB flag as it begins. */
    if (s->profile.flags & SPE_TB_SAMPLE) {
        limits |= SPEED_NO_KNOWN_FLAGS | SPEED_NO_SHORT_CUTS;
    }
    if (tracks_barriers(s)) {
        limits |= SPEED_NO_SHORT_CUTS;
    }
    speed_start_tb(s, &ARM_CPU(tcg_ctx->cpu)->profile->config, limits);
}
