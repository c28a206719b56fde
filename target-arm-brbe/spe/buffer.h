/*
 * SPE: the profiling buffer and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_BUFFER_H
#define TARGET_ARM_BRBE_SPE_BUFFER_H

#include "state.h"

/*
 * Add @record to the buffer. If the write faults or the buffer is then full,
 * set PMBSR_EL1.S; the caller must plan anew before the next instruction.
 */
void spe_write_record(CPUARMState *env, const SPERecord *record);

/* Set the interrupt line from PMBSR_EL1.S. Takes the BQL. */
void spe_drive_irq(CPUARMState *env);

/* What the core needs to know of SPE's buffer */
extern const BufferKind spe_buffer_kind;

#endif
