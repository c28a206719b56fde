/*
 * SPE: the profiling buffer and its interrupt
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_BUFFER_H
#define TARGET_ARM_BRBE_SPE_BUFFER_H

#include "state.h"

void spe_write_record(CPUARMState *env, const SPERecord *record);
void spe_drive_irq(CPUARMState *env);

extern const BufferOps spe_buffer_ops;

#endif
