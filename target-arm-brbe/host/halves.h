/*
 * Joining the halves of a register that has just been loaded
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HOST_HALVES_H
#define TARGET_ARM_BRBE_HOST_HALVES_H

/*
 * Call before each instruction that QEMU translates. The ops that are emitted
 * change no value.
 */
void gen_join_halves(DisasContext *s);

#endif
