/*
 * Floating-point, vector and hash instructions on the host's vector unit
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Every result, and every flag in FPSR, is stock QEMU's. There are two ways in.
 * Where QEMU calls a helper, a substitute takes the helper's place, does the
 * common cases, and leaves the others to QEMU's (substitute.h). Where QEMU's
 * ops go lane by lane, translate.c emits a call in their place.
 */

#ifndef TARGET_ARM_BRBE_HOST_HOST_H
#define TARGET_ARM_BRBE_HOST_HOST_H

struct DisasContext;
typedef bool A64Decoder(struct DisasContext *s, uint32_t insn);

/*
 * Translate s->insn, or return false to leave it to QEMU. @stock is QEMU's
 * decoder of the base instruction set. With @shows_accesses, each access to
 * memory is left to QEMU's ops.
 *
 * The first call installs the substitutes, for every CPU and for good. On a
 * host that cannot run this folder's code, every call does nothing.
 */
bool host_translate(struct DisasContext *s, A64Decoder *stock,
                    bool shows_accesses);

#endif
