/*
 * The traps on the registers of the trace unit, FEAT_TRF and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_TRAPS_H
#define TARGET_ARM_BRBE_ETE_TRAPS_H

#include "target/arm/cpregs.h"

CPAccessFn ete_access;
CPAccessFn trfcr_access;
CPAccessFn trbe_access;

/* Warn once if firmware has kept the buffer from Non-secure state. */
void trbe_warn_if_withheld(CPUARMState *env);

#endif
