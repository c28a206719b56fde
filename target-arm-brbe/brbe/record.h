/*
 * When BRBE records, and the records that C code makes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_BRBE_RECORD_H
#define TARGET_ARM_BRBE_BRBE_RECORD_H

#include "state.h"

/*
 * BRBE's ProfileUnit.plan: freeze if that is due, and set the TB flags for the
 * branches that generated code must record.
 */
void brbe_plan_recording(CPUARMState *env, ProfilePlan *plan);

/*
 * Record an exception or return, if the controls allow. The CPU must be at the
 * target, with the source's plan still in force.
 */
void brbe_record_transfer(CPUARMState *env, const ProfileTransfer *transfer);

/*
 * BRB INJ: add the injection registers as the newest record (D19.5.1, R_XVDNN),
 * and leave those registers UNKNOWN (R_LKDTJ).
 */
void brbe_inject(CPUARMState *env);

/* BRB IALL. With profile-sync, records that are not synchronised may stay. */
void brbe_invalidate(CPUARMState *env);

/* Invalidate the records now, if profile-sync put off part of a BRB IALL. */
void brbe_finish_invalidation(CPUARMState *env);

/* BRBE's ProfileUnit.make_visible: let MRS see the records as they are now. */
void brbe_make_visible(CPUARMState *env);

/*
 * For a reset, on zeroed state: fill the UNKNOWN fields and the records as
 * profile-unknown says.
 */
void brbe_reset_registers(CPUARMState *env);

#endif
