/*
 * The part of the exact PMU that generated code uses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_PMU_LAYOUT_H
#define TARGET_ARM_BRBE_PMU_LAYOUT_H

/* ORed into the address, since a store-exclusive may go to address 0 */
#define EXCLUSIVE_FAILED 1

typedef struct PMUHot {
    /*
     * For each EL: if its last store-exclusive failed, that store's address
     * with EXCLUSIVE_FAILED; otherwise 0
     */
    uint64_t failed_exclusive[4];
} PMUHot;

#endif
