/*
 * Declarations of the helpers that profiling code calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_HELPER_H
#define TARGET_ARM_BRBE_TCG_HELPER_H

#include "exec/helper-proto-common.h"
#include "exec/helper-gen-common.h"

#define HELPER_H "target/arm/brbe/tcg/helper-defs.h"
#include "exec/helper-proto.h.inc"
#include "exec/helper-gen.h.inc"
#undef HELPER_H

#endif
