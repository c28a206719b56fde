/*
 * The missing-isb rule: results that depend on when a write lands
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_HAZARD_H
#define TARGET_ARM_BRBE_CORE_HAZARD_H

#include "report.h"
#include "sync.h"

/* An access that may depend on earlier writes */
typedef struct ProfileUse {
    const char *subject, *verb;     /* "PMCR_EL0", "is read" */
    uint64_t needs_stopped;         /* activities */
    /* It reads these bits of a word, or with ENCODING_INDIRECT, uses them. */
    const uint64_t *word;
    uint64_t bits;
    uint32_t encoding;
} ProfileUse;

/* These need ProfileCore.sync. */

/* What the units would be doing here, had every write landed */
uint64_t hazard_active_as_written(CPUARMState *env);

/* The same, had none landed since the last event */
uint64_t hazard_active_at_event(CPUARMState *env);

/* Returns whether it found a write that wants an ISB. */
bool hazard_check_use(CPUARMState *env, const ProfileUse *use);

/* Before @write joins the others */
void hazard_check_write(CPUARMState *env, const SyncEntry *write);

#endif
