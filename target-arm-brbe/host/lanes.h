/*
 * Integer Advanced SIMD operations that QEMU's ops do lane by lane
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_LANES_H
#define TARGET_ARM_BRBE_HOST_LANES_H

/*
 * Writes the 16 bytes at @d, and may set FPSR.QC. @n and @m point to a
 * register, or to the half or the lane of one that the operation reads.
 */
typedef void LanesFn(void *d, const void *n, const void *m, uintptr_t extra,
                     CPUARMState *env);

/*
 * An operation, by the instruction's U bit and by the size of its narrower
 * lanes. NULL marks a size that does not exist.
 */
typedef LanesFn *const LanesOp[2][4];

/* @n and @m are halves, but for the wide @n of addw and subw. */
extern LanesOp lanes_addl, lanes_subl, lanes_addw, lanes_subw, lanes_abdl,
    lanes_abal, lanes_mull, lanes_mlal, lanes_mlsl;
/* @n is a half, and @m a lane. */
extern LanesOp lanes_mull_by, lanes_mlal_by, lanes_mlsl_by;
/* @n is a half, and @extra the shift. */
extern LanesOp lanes_shll;

/* @extra is the instruction's Q bit, and for the names in _by @m is a lane. */
extern LanesOp lanes_mul_by, lanes_mla_by, lanes_mls_by, lanes_clz, lanes_cnt;
/* The same. U asks for rounding. */
extern LanesOp lanes_sqdmulh, lanes_sqdmulh_by, lanes_addhn, lanes_subhn;

/* @extra is the Q bit plus twice the shift. With U, shrn is SQSHRUN. */
extern LanesOp lanes_shrn, lanes_rshrn, lanes_qshrn, lanes_qrshrn;

/* Across all 16 bytes of @n */
extern LanesOp lanes_addv, lanes_maxv, lanes_minv;

/* @extra points to the Shuffle for UZP1, which that for UZP2 follows. */
extern LanesOp lanes_addp, lanes_maxp, lanes_minp;
/* @extra points to a Shuffle. */
LanesFn lanes_shuffle;

#endif
