/*
 * The part of SPE that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_HOT_H
#define TARGET_ARM_BRBE_SPE_HOT_H

typedef struct SPEHot {
    /* Of a taken branch, with bit 0 set; 0 if none is known */
    uint64_t last_target;
} SPEHot;

#endif
