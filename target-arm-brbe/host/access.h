/*
 * Vector loads and stores of plain RAM that QEMU's TLB holds
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_ACCESS_H
#define TARGET_ARM_BRBE_HOST_ACCESS_H

#include "hw/core/registerfields.h"

FIELD(ACCESS, RT, 0, 5)         /* the first register */
FIELD(ACCESS, MMU_IDX, 8, 8)
FIELD(ACCESS, BYTES, 16, 16)    /* the vector length */

/*
 * Does the whole of a little-endian access that needs no check of alignment or
 * tags, and returns 1. Or returns 0, having changed nothing, if generated code
 * would take its slow path for any byte. So no AccessFn faults. @desc holds the
 * fields ACCESS.
 */
typedef uint32_t AccessFn(CPUARMState *env, uint64_t address, const void *extra,
                          uint32_t desc);

/*
 * LD2 to LD4 and ST2 to ST4, by the Q bit and the number of registers less 2.
 * @extra is the row of Shuffles.load or Shuffles.store.
 */
extern AccessFn *const access_ld_structures[2][3];
extern AccessFn *const access_st_structures[2][3];

/*
 * SVE's contiguous LD1 and ST1, and LD1R, by bits 24:21 of LD1 and ST1. @extra
 * is the predicate. NULL marks another instruction.
 */
extern AccessFn *const access_sve_ld1[16];
extern AccessFn *const access_sve_ld1r[16];
extern AccessFn *const access_sve_st1[16];

/* The size of an element in memory, by the index of access_sve_ld1[] */
static inline int access_load_msz(int dtype)
{
    return dtype / 4 > dtype % 4 ? 3 - dtype / 4 : dtype / 4;
}

/* The same for the size of a lane */
static inline int access_load_esz(int dtype)
{
    return dtype / 4 > dtype % 4 ? 3 - dtype % 4 : dtype % 4;
}

#endif
