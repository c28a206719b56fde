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

/* The oldest @size bytes. Returns false if any records are lost. */
bool spe_write_pending(CPUARMState *env, unsigned size);

/* All but the oldest @keep bytes */
void spe_drop_pending(CPUARMState *env, unsigned keep);

#endif
