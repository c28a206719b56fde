/*
 * SPE: describing what the sampled instruction did
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_SAMPLE_H
#define TARGET_ARM_BRBE_SPE_SAMPLE_H

#include "state.h"

/* From its own TB: the first before it runs, the others as it does */
void spe_begin_sample(CPUARMState *env, uint32_t word);
void spe_note_branch(CPUARMState *env, bool taken, bool mispredicted);
void spe_note_vncr_access(CPUARMState *env, uint64_t address, uint32_t traits);

/* Write the record of an instruction in flight, if it has retired. */
void spe_finish_retired(CPUARMState *env);

void spe_interrupt_sample(CPUARMState *env, const ProfileTransfer *transfer);

#endif
