/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Prints where each write to DAIF and similar registers leads, from every value
 * of DAIF, with and without a pending interrupt or software step.
 */
#include "routines.h"

#define INTID 1
#define MDSCR_SS_KDE (BIT(0) | BIT(13))

static void try_routines(uint64_t spsr)
{
    for (int i = 0; i < MASK_ROUTINES; i++) {
        uint64_t args[4] = { ~spsr & (i % 2 ? SPSR_I : ~0ul), 0x1234 };
        const Frame *end = catch_with(spsr, mask_routines[i], args);

        print("# %lx %d: kind %d at +%lx ESR %lx x1 %lx SPSR %lx\n", spsr, i,
              frame_kind(end), end->elr - (uint64_t)mask_routines[i],
              frame_kind(end) == SYNC ? end->esr : 0, end->x[1], end->spsr);
    }
}

int main(void)
{
    /* EL0, and EL1 on either stack */
    static const uint64_t modes[] = { 0, 4, 5 };

    count_cycles();
    gic_init();
    gic_enable(INTID, AS_IRQ);
    for (int waiting = 0; waiting < 4; waiting++) {
        gic_set_pending(INTID, waiting & 1);
        write_sysreg(mdscr_el1, waiting & 2 ? MDSCR_SS_KDE : 0);
        for (size_t mode = 0; mode < ARRAY_SIZE(modes); mode++) {
            for (uint64_t masks = 0; masks < 16; masks++) {
                try_routines(masks * SPSR_F | modes[mode]);
            }
        }
    }
    check(true, "ran to the end");
    return 0;
}
