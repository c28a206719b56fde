/*
 * When BRBE records, and the records that C code makes
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_RECORD_H
#define TARGET_ARM_BRBE_RECORD_H

#include "profile.h"
#include "ring.h"

BRBEControls brbe_controls(CPUARMState *env);
BRBEProhibition brbe_current_prohibition(CPUARMState *env);
bool brbe_is_recording(CPUARMState *env);

/* Freeze if that is due, and work out what generated code must record. */
void brbe_plan(CPUARMState *env);

void brbe_record_exception(CPUARMState *env, const ProfileException *excp);
void brbe_record_return(CPUARMState *env, int from_el, uint64_t from_pc);
void brbe_inject(CPUARMState *env);
void brbe_invalidate(CPUARMState *env);

void brbe_define_cpregs(ARMCPU *cpu);
void brbe_reset(CPUARMState *env);
void brbe_firmware_reset(CPUARMState *env, int target_el);

/* The root of the tables that EL0 uses now */
uint64_t brbe_el0_ttbr(CPUARMState *env);

static inline BRBERecord brbe_record(CPUARMState *env, unsigned index)
{
    return ring_read(&env->profile.brbe.ring,
                     profile_prop(env, PROP_BRBE_RECORDS), index);
}

static inline unsigned brbe_valid_records(CPUARMState *env)
{
    return ring_valid_records(&env->profile.brbe.ring,
                              profile_prop(env, PROP_BRBE_RECORDS));
}

#endif
