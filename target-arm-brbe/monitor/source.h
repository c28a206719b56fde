/*
 * Finding the instruction at a BRBE record's source address
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_SOURCE_H
#define TARGET_ARM_BRBE_MONITOR_SOURCE_H

#include "qapi/qapi-types-brbe.h"
#include "cpu.h"

/*
 * Fill in @info's source_status and, if that is OK, its instruction. Record
 * @index must have a valid source. Call this within monitor_look_at(). No guest
 * state changes.
 */
void brbe_describe_source(CPUARMState *env, unsigned index,
                          BrbeRecordInfo *info);

#endif
