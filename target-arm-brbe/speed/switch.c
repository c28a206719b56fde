/*
 * The one switch for all speed-ups that stock QEMU lacks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The speed-ups make code run faster, whether or not a unit is on: an inline
 * look-up of the next TB (jump.c), TBs that go on past conditional branches
 * (long-blocks.c), and short cuts for system registers (system.c.inc). This
 * file chooses among them for each TB, and turns on those in QEMU's own files.
 *
 * Nothing in this folder measures, or knows of the code that does. The property
 * speed-ups needs no TB flag: it is the same on every CPU and never changes.
 */

#include "qemu/osdep.h"
#include "qemu/log.h"
#include "target/arm/tcg/translate.h"
#include "switch.h"

void speed_start(ARMCPU *cpu, const ProfileConfig *config)
{
    bool is_on = config->value[PROP_SPEED_UPS];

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
                    unsigned limits)
{
    if (!config->value[PROP_SPEED_UPS] || s->ss_active) {
        return;
    }
    s->speed = (SpeedDisas) {
        /* Only QEMU's helper logs the TB that it finds. */
        .jumps_inline = has_ordinary_cflags(s) &&
                        !(limits & SPEED_NO_KNOWN_FLAGS) &&
                        !qemu_loglevel_mask(CPU_LOG_TB_CPU | CPU_LOG_EXEC),
        .takes_short_cuts = s->current_el && !(limits & SPEED_NO_SHORT_CUTS),
        .side_exits_left = config->value[PROP_LONG_BLOCKS] ? MAX_SIDE_EXITS : 0,
    };
}
