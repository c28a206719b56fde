/*
 * Where each byte of a permutation's result comes from
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_SHUFFLES_H
#define TARGET_ARM_BRBE_HOST_SHUFFLES_H

/* Indices into vectors of 16 bytes that lie end to end; 0xff gives 0. */
typedef struct Shuffle {
    uint8_t from[16];
} QEMU_ALIGNED(16) Shuffle;

/* The first index of each array is the instruction's Q bit. */
typedef struct Shuffles {
    /* By the lanes' size, and then 0 for UZP1 and the like or 1 for UZP2 */
    Shuffle uzp[2][4][2], trn[2][4][2], zip[2][4][2];
    /* By the first byte */
    Shuffle ext[2][16];
    /*
     * LD2 to LD4 and ST2 to ST4: by the lanes' size, the number of registers
     * less 2, and the register or the 16 bytes of memory that are written
     */
    Shuffle load[2][4][3][4], store[2][4][3][4];
} Shuffles;

/* Valid once shuffles_init() has run */
extern Shuffles shuffles;
void shuffles_init(void);

#endif
