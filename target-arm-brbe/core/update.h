/*
 * Account, plan, publish
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_CORE_UPDATE_H
#define TARGET_ARM_BRBE_CORE_UPDATE_H

#include "clock.h"
#include "profile.h"

QEMU_BUILD_BUG_ON(EVENT_COUNT > 31);

/* Count one of each ProfileEvent in @events, from a TB's last instruction. */
static inline void profile_count(CPUARMState *env, uint32_t events)
{
    ProfileCore *core = profile_core(env);

    for (; events; events &= events - 1) {
        int event = ctz32(events);

        if (++core->total[event] >= core->plan.limit[event]) {
            clock_make_due(env);
        }
    }
}

/* Between instructions: account for all that has retired, and plan anew. */
void profile_update(CPUARMState *env);

/* Plan from the registers alone, after they have been reset. */
void profile_restart(CPUARMState *env);

/* The two halves of that for a stream, which may hold writes on their way */
void profile_load_controls(CPUARMState *env);
void profile_resume(CPUARMState *env);

/* A context synchronisation event has come; @transfer is NULL for an ISB. */
void profile_synchronise(CPUARMState *env, const ProfileTransfer *transfer);

/*
 * For register accesses, which must end their TB. A read sees the totals
 * without its own instruction, and a write acts before it retires.
 */
void profile_before_read(CPUARMState *env);
void profile_before_write(CPUARMState *env);
void profile_after_write(CPUARMState *env);

/* The TB that is running is the only one that needs these flags. */
void profile_drop_flags(CPUARMState *env, uint32_t tb_flags);

#endif
