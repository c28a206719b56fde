/*
 * The missing-isb rule: results that depend on when a write takes effect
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
    uint64_t needs_stopped;         /* activities that must have stopped */
    /*
     * The access reads @bits of @word by @encoding. ENCODING_INDIRECT means
     * that the access depends on the bits without naming their register.
     */
    const uint64_t *word;
    uint64_t bits;
    uint32_t encoding;
} ProfileUse;

/* Call the functions below only if ProfileCore.sync is not NULL. */

/* The activities that would be under way had every write taken effect */
uint64_t hazard_active_as_written(CPUARMState *env);

/* The activities had no write taken effect since the last ISB or exception */
uint64_t hazard_active_at_cse(CPUARMState *env);

/*
 * Report each listed write that needs an ISB before @use. Returns whether there
 * is such a write. Call this only if profile_checking().
 */
bool hazard_check_use(CPUARMState *env, const ProfileUse *use);

/*
 * Report each listed write that needs an ISB before @write. Call this before
 * sync_add() lists @write, and only if profile_checking().
 */
void hazard_check_write(CPUARMState *env, const SyncEntry *write);

#endif
