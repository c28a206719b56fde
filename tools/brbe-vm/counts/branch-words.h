/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells A64's branches by their encodings (Arm's C4.1). */
#ifndef BRBE_VM_BRANCH_WORDS_H
#define BRBE_VM_BRANCH_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* B.cond and BC.cond but for AL and NV; CBZ and TBZ; and CB<cc> */
static inline bool is_conditional_branch(uint32_t word)
{
    return ((word & 0xff000000) == 0x54000000 && (word & 0xe) != 0xe) ||
           (word & 0x7c000000) == 0x34000000 ||
           (word & 0x7e000000) == 0x74000000;
}

/* BL, and BLR in all its forms */
static inline bool is_call(uint32_t word)
{
    return (word & 0xfc000000) == 0x94000000 ||
           (word & 0xfeff0000) == 0xd63f0000;
}

/* B; and BR, RET and ERET in all their forms */
static inline bool never_falls_through(uint32_t word)
{
    return (word & 0xfc000000) == 0x14000000 ||
           ((word & 0xfe000000) == 0xd6000000 && !is_call(word));
}

static inline bool is_breakpoint(uint32_t word)
{
    return (word & 0xffe0001f) == 0xd4200000;
}

#endif
