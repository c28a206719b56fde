/*
 * When BRBE records, and the records that C code makes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_RECORD_H
#define TARGET_ARM_BRBE_BRBE_RECORD_H

#include "state.h"

/* Freeze if that is due, and work out what generated code must record. */
void brbe_plan_recording(CPUARMState *env, ProfilePlan *plan);

void brbe_record_transfer(CPUARMState *env, const ProfileTransfer *transfer);
void brbe_inject(CPUARMState *env);
void brbe_invalidate(CPUARMState *env);

/* With late effects: finish a BRB IALL; let reads see the buffer as it is. */
void brbe_finish_invalidation(CPUARMState *env);
void brbe_make_visible(CPUARMState *env);

/* Fill all that is UNKNOWN after a reset. */
void brbe_forget_everything(CPUARMState *env);

#endif
