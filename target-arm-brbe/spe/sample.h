/*
 * SPE: describing what the sampled instruction did
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_SAMPLE_H
#define TARGET_ARM_BRBE_SPE_SAMPLE_H

#include "state.h"

/*
 * Start a sample of the instruction with encoding @word, at env->pc. The
 * instruction's own TB calls this just before the instruction runs.
 */
void spe_begin_sample(CPUARMState *env, uint32_t word);

/* The sampled instruction is a branch, with this outcome. */
void spe_note_branch(CPUARMState *env, bool taken, bool mispredicted);

/* FEAT_NV2 has turned the sampled MRS or MSR into an access to @address. */
void spe_note_vncr_access(CPUARMState *env, uint64_t address, uint32_t traits);

/* If the instruction in flight has retired, filter it and write its record. */
void spe_finish_retired(CPUARMState *env);

/*
 * ProfileUnit.before_exception: @transfer is about to be taken. Finish the
 * sample in flight, or drop it if its instruction has yet to run.
 */
void spe_before_exception(CPUARMState *env, const ProfileTransfer *transfer);

#endif
