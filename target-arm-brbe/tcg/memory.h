/*
 * What generated code passes to the memory model's helpers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_MEMORY_H
#define TARGET_ARM_BRBE_TCG_MEMORY_H

#include "hw/core/registerfields.h"
#include "../speed/detour.h"

FIELD(MEMORY_OP, MMU_IDX, 0, 8)
FIELD(MEMORY_OP, TRAITS, 8, 8)      /* of an access: INSN_LOAD and INSN_STORE */
FIELD(MEMORY_OP, SIZE, 16, 16)
FIELD(MEMORY_OP, PAGE_OFFSET, 16, 16)   /* of a fetch */

/* The address on a path through the instruction that makes no access */
#define NO_ACCESS UINT64_MAX

/* The helpers of gen-memo.c's detours */
DetourHelper memory_access_detour, memory_fetch_detour;
DetourHelper memory_review_detour, memory_overdrawn_detour;

#endif
