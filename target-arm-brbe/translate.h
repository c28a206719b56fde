/*
 * What QEMU's translators see of our code
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TRANSLATE_H
#define TARGET_ARM_BRBE_TRANSLATE_H

#include "speed/gen.h"
#include "tcg/gen.h"

/*
 * From aarch64_tr_tb_start(): read the TB's profiling flags, generate the
 * clock's entry code, and choose the TB's speed-ups.
 */
#ifdef CONFIG_USER_ONLY
#define gen_a64_tb_start(s) ((void)0)
#else
void gen_a64_tb_start(struct DisasContext *s);
#endif

#endif
