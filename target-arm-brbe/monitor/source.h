/*
 * The instruction at a record's source address
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_SOURCE_H
#define TARGET_ARM_BRBE_MONITOR_SOURCE_H

#include "qapi/qapi-types-brbe.h"
#include "cpu.h"

/* Fill in @info's instruction and its status, changing no guest state. */
void brbe_describe_source(CPUARMState *env, unsigned index,
                          BrbeRecordInfo *info);

#endif
