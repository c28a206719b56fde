/*
 * Finds the InsnDetail kinds of A32 and T32 instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/bitops.h"
#include "details.h"

enum { A32 = 1, T32 = 2 };

/* Patterns may match UNDEFINED encodings, which QEMU's own decoders refuse. */
static const struct {
    unsigned sets;
    uint32_t mask, value;
    InsnDetail detail;
} patterns[] = {
    { A32, 0x0f900ef0, 0x01900e90, DETAIL_LOAD_EXCLUSIVE },
    { A32, 0x0f900ef0, 0x01800e90, DETAIL_STORE_EXCLUSIVE },
    { A32, 0x0f900df0, 0x01900c90, DETAIL_ACQUIRE },
    { A32, 0x0f900df0, 0x01800c90, DETAIL_RELEASE },
    { A32, 0xfffffff0, 0xf57ff040, DETAIL_DSB },
    { A32, 0xfffffff0, 0xf57ff050, DETAIL_DMB },
    { A32, 0x0fffffff, 0x0320f014, DETAIL_CSDB },

    { T32, 0xfff00000, 0xe8500000, DETAIL_LOAD_EXCLUSIVE },
    { T32, 0xfff00040, 0xe8d00040, DETAIL_LOAD_EXCLUSIVE },
    { T32, 0xfff00000, 0xe8400000, DETAIL_STORE_EXCLUSIVE },
    { T32, 0xfff00040, 0xe8c00040, DETAIL_STORE_EXCLUSIVE },
    { T32, 0xfff00080, 0xe8d00080, DETAIL_ACQUIRE },
    { T32, 0xfff00080, 0xe8c00080, DETAIL_RELEASE },
    { T32, 0xfffffff0, 0xf3bf8f40, DETAIL_DSB },
    { T32, 0xfffffff0, 0xf3bf8f50, DETAIL_DMB },
    { T32, 0xffffffff, 0xf3af8014, DETAIL_CSDB },

    /* MCR and MCRR to coprocessor 15 */
    { A32 | T32, 0x0fff0fff, 0x0e070f95, DETAIL_ISB },
    { A32 | T32, 0x0fff0fff, 0x0e070f9a, DETAIL_DSB },
    { A32 | T32, 0x0fff0fff, 0x0e070fba, DETAIL_DMB },
    { A32 | T32, 0x0fff0fdf, 0x0e020f10, DETAIL_TTBR_WRITE },
    { A32 | T32, 0x0ff00fef, 0x0c400f02, DETAIL_TTBR_WRITE },
    { A32 | T32, 0x0fff0fff, 0x0e0d0f30, DETAIL_CONTEXTIDR_WRITE },
};

uint32_t aarch32_details(uint32_t insn, bool is_t32)
{
    uint32_t details = 0;

    for (size_t i = 0; i < ARRAY_SIZE(patterns); i++) {
        if ((patterns[i].sets & (is_t32 ? T32 : A32)) &&
            (insn & patterns[i].mask) == patterns[i].value) {
            details |= BIT(patterns[i].detail);
        }
    }
    return details;
}
