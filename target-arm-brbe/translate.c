/*
 * The start of a TB, where what measures the TB meets its speed-ups
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "accel/tcg/internal-common.h"
#include "core/profile.h"
#include "hooks.h"
#include "speed/switch.h"

void gen_a64_tb_start(DisasContext *s)
{
    const ProfileConfig *config = &ARM_CPU(tcg_ctx->cpu)->profile->config;
    unsigned limits = 0;

    profile_begin_tb(s);
    /* A sampled instruction drops its own TB flag as it begins. */
    if (s->profile.flags & SPE_TB_SAMPLE) {
        limits |= SPEED_NO_KNOWN_FLAGS | SPEED_NO_SHORT_CUTS;
    }
    if (tracks_barriers(s)) {
        limits |= SPEED_NO_SHORT_CUTS;
    }
    if (config->value[PROP_SPEED_UPS]) {
        speed_start_tb(s, config, limits, profile_refusal_label(s));
    }
    gen_profile_tb_start(s);
}

void profile_tb_refused(CPUState *cs, TranslationBlock *tb)
{
    if (tb_cflags(tb) & CF_USE_ICOUNT) {
        cs->neg.icount_decr.u16.low += tb->icount;
    }
    /* The only other reason is that the TB has become hot. */
    if (!profile_limit_refuses(cpu_env(cs), tb)) {
        tb_phys_invalidate(tb, -1);
    }
}
