/*
 * Following calls and returns, to give each arc its cost
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_COUNTS_CALLS_H
#define TARGET_ARM_BRBE_COUNTS_CALLS_H

#include "../core/unit.h"

/* All of these need code-counts=profile. */

/*
 * After a @branch, as frames_count() takes it. @now is the clock's true value,
 * and @sp is SP. The call returns to @return_address, and the others go to
 * @target. calls_return() also takes a BR X30, whose kind is COUNTS_JUMP.
 */
void calls_call(CPUARMState *env, uint64_t branch, uint64_t now, uint64_t sp,
                uint64_t return_address);
void calls_direct_jump(CPUARMState *env, uint64_t branch, uint64_t now,
                       uint64_t sp, uint64_t target);
void calls_indirect_jump(CPUARMState *env, uint64_t branch, uint64_t now,
                         uint64_t sp, uint64_t target);
void calls_return(CPUARMState *env, uint64_t branch, uint64_t now, uint64_t sp,
                  uint64_t target);

/* The rest are for between TBs. */

/* At the old EL */
void calls_take_exception(CPUARMState *env, const ProfileTransfer *transfer);

/* At the new EL */
void calls_return_from_exception(CPUARMState *env,
                                 const ProfileTransfer *transfer);

/* Forget the running task, if any, and start one that has no callers. */
void calls_restart(CPUARMState *env);

/* Add the open frames' costs so far to their arcs. */
void calls_account(CPUARMState *env);

#endif
