/*
 * Reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPORT_H
#define TARGET_ARM_BRBE_CORE_REPORT_H

#include "profile.h"

/* For each rule, so that one noisy mistake does not hide the others */
#define MAX_REPORTS 32

/* Shared by all CPUs */
typedef struct ProfileRule {
    const char *name;
    bool is_advice;             /* a right driver may draw it: no finding */
    unsigned reports;
    uint64_t reported[MAX_REPORTS];
} ProfileRule;

/* How a report names a second place in the guest's code */
#define AT_PC "at PC 0x%" PRIx64

/* Once for each @key. Call it only if profile_checking(). */
void profile_report_by(CPUARMState *env, ProfileRule *rule, uint64_t key,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Once for each PC */
#define profile_report(env, rule, ...) \
    profile_report_by(env, rule, profile_pc(env), __VA_ARGS__)

#endif
