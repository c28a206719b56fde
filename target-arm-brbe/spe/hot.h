/*
 * The part of SPE that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_HOT_H
#define TARGET_ARM_BRBE_SPE_HOT_H

typedef struct SPEHot {
    uint64_t last_target;       /* of a taken branch; 0 if none is known */
} SPEHot;

#endif
