/*
 * The code counts' state that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_LAYOUT_H
#define TARGET_ARM_BRBE_COUNTS_LAYOUT_H

/* The unit needs no TB flag: its property is fixed, and on every CPU. */
typedef struct CountsHot {
    uint64_t *counters;         /* this CPU's; see blocks.h */
    struct CountsState *state;
    uint32_t block;             /* the number of the TB that was entered last */
    /* That TB's first site; with the memory model, the running instruction's */
    uint32_t site;
    /* If this is 0, the next TB stores its first site here. */
    uint32_t arrival;
} CountsHot;

#endif
