/*
 * Findings: reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_REPORT_H
#define TARGET_ARM_BRBE_CORE_REPORT_H

#include "profile.h"

/* The limit is for each rule, so that one noisy mistake hides no other. */
#define MAX_REPORTS 32

/* A rule of profile-check, with what all CPUs have reported under it */
typedef struct ProfileRule {
    const char *name;
    bool is_advice;             /* a correct driver may trip the rule too */
    unsigned reports;
    uint64_t reported[MAX_REPORTS];     /* the key of each report */
} ProfileRule;

/* How a message names a second place in the guest's code */
#define AT_PC "at PC 0x%" PRIx64

/*
 * Print a finding at the current PC and send it as the event PROFILE_FINDING,
 * unless @rule has been reported with this @key or has reached MAX_REPORTS.
 * @other_pc is the place that the message names with AT_PC, or NULL. Call this
 * on the vCPU's thread, and only if profile_checking().
 */
void profile_report_finding(CPUARMState *env, ProfileRule *rule, uint64_t key,
                            const uint64_t *other_pc, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Report once for each PC. */
#define profile_report(env, rule, ...) \
    profile_report_finding(env, rule, profile_pc(env), NULL, __VA_ARGS__)

/* Report once for each @key. */
#define profile_report_by(env, rule, key, ...) \
    profile_report_finding(env, rule, key, NULL, __VA_ARGS__)

/* Stop printing findings on stderr. The caller holds the BQL. */
void profile_mute_findings(void);

#endif
