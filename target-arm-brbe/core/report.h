/*
 * Reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPORT_H
#define TARGET_ARM_BRBE_CORE_REPORT_H

#include "cpu.h"

/* For each rule, so that one noisy mistake does not hide the others */
#define MAX_REPORTS 32

/* Shared by all CPUs */
typedef struct ProfileRule {
    const char *name;
    unsigned reports;
    uint64_t reported_pc[MAX_REPORTS];
} ProfileRule;

/* Once for each PC */
void profile_report(CPUARMState *env, ProfileRule *rule, const char *format,
                    ...) G_GNUC_PRINTF(3, 4);

#endif
