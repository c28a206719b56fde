/*
 * Declares the speed-ups' helpers, and the functions that call them
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_HELPER_H
#define TARGET_ARM_BRBE_SPEED_HELPER_H

#include "exec/helper-proto-common.h"
#include "exec/helper-gen-common.h"

#define HELPER_H "target/arm/brbe/speed/helper-defs.h"
#include "exec/helper-proto.h.inc"
#include "exec/helper-gen.h.inc"
#undef HELPER_H

#endif
