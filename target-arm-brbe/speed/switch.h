/*
 * The one switch for all speed-ups that stock QEMU lacks
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_SWITCH_H
#define TARGET_ARM_BRBE_SPEED_SWITCH_H

#include "../config/props.h"

/* As @cpu is realized: turn on the speed-ups that lie in QEMU's own files. */
void speed_start(ARMCPU *cpu, const ProfileConfig *config);

/* What the code that measures a TB needs the speed-ups to leave alone */
enum {
    /* The TB flags may change within the TB, so the next TB's are not known. */
    SPEED_NO_KNOWN_FLAGS = 1 << 0,
    /* Every MRS and MSR has to go through QEMU's translator for them. */
    SPEED_NO_SHORT_CUTS = 1 << 1,
};

struct DisasContext;
struct TCGLabel;

/*
 * With speed-ups on, at the start of an A64 TB: choose, and fill in s->speed.
 * @limits is a mask of SPEED_NO_*. The TB goes to @refusal once it is hot
 * enough to be invalidated and translated as a long block.
 */
void speed_start_tb(struct DisasContext *s, const ProfileConfig *config,
                    unsigned limits, struct TCGLabel *refusal);

#endif
