/*
 * The one switch for all speed-ups that stock QEMU lacks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The speed-ups make code run faster, whether or not a unit is on. Every TB has
 * lazy flags (flags.c.inc) and short cuts for system registers (system.c.inc).
 * Code first runs in short TBs that count their runs (heat.c), and hot code is
 * translated again as long blocks (long-blocks.c), which have all the rest.
 * This file chooses for each TB, and turns on what lies in QEMU's own files.
 *
 * Nothing in this folder measures, or knows of the code that does. The property
 * speed-ups needs no TB flag: it is the same on every CPU and never changes.
 */

#include "qemu/osdep.h"
#include "qemu/log.h"
#include "target/arm/tcg/translate.h"
#include "heat.h"
#include "jump.h"
#include "long-blocks.h"
#include "switch.h"

void speed_start(ARMCPU *cpu, const ProfileConfig *config)
{
    bool is_on = config->value[PROP_SPEED_UPS];

    cpu->signs_quickly = config->value[PROP_QUICK_PAUTH];
    cpu->signs_inline = is_on;
    cpu->keeps_global_tlbs = is_on;
    /*
     * QEMU's own PMU needs the BQL at an EL change: a timer shares its state.
     */
    cpu->changes_el_locally = is_on && config->value[PROP_PMU_EXACT];
}

/* Whether the TB that follows would be looked up with this TB's cflags */
static bool has_ordinary_cflags(DisasContext *s)
{
    const uint32_t ordinary = CF_USE_ICOUNT | CF_PARALLEL | CF_PCREL |
                              CF_CLUSTER_MASK;

    return !(tb_cflags(s->base.tb) & ~ordinary);
}

void speed_start_tb(DisasContext *s, const ProfileConfig *config,
                    unsigned limits, TCGLabel *refusal)
{
    unsigned hot_runs = config->value[PROP_HOT_RUNS];
    TranslationBlock *tb = s->base.tb;

    s->speed.is_on = true;
    if (s->ss_active) {
        return;
    }
    s->speed.takes_short_cuts = s->current_el &&
                                !(limits & SPEED_NO_SHORT_CUTS);
    if (!has_ordinary_cflags(s) || (s->base.pc_first & 3)) {
        return;
    }
    tb->lookup_key = jump_key(tb);
    if (limits & SPEED_NO_KNOWN_FLAGS) {
        return;
    }
    s->speed.uses_host_vectors = true;
    /* Only QEMU's helper logs the TB that it finds. */
    s->speed.jumps_inline = tb->lookup_key &&
                            !qemu_loglevel_mask(CPU_LOG_TB_CPU | CPU_LOG_EXEC);
    if (heat_of_block(s, s->base.pc_first).runs >= hot_runs) {
        long_block_start(s, !hot_runs);
    } else {
        gen_count_runs(s, hot_runs, refusal);
    }
}
