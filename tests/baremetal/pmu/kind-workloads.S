/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Code for kinds.c. AArch32 is in numbers, since this assembler has none. */
#include "asm.h"

.macro rewrite register
    mrs     x0, \register
    msr     \register, x0
.endm

    .text
label write_el1_names
    rewrite ttbr0_el1
    rewrite ttbr1_el1
    rewrite contextidr_el1
    rewrite tcr_el1
    brk     #0

label write_other_names
    rewrite ttbr0_el2
    rewrite ttbr1_el2
    rewrite vttbr_el2
    rewrite contextidr_el2
    rewrite ttbr0_el12
    rewrite ttbr1_el12
    rewrite contextidr_el12
    brk     #0

/* These writes go to memory under NV2. */
label write_nested_names
    msr     ttbr0_el1, x0
    msr     ttbr1_el1, x0
    msr     contextidr_el1, x0
    msr     ttbr0_el12, x0
    brk     #0

/* Loops until an interrupt, or for x1 rounds. x0 points to data. */
label kind_rounds
    ldr     x2, [x0]
    ldadd   xzr, x2, [x0]
    stxr    w2, xzr, [x0]
    blr     x3
    subs    x1, x1, #1
    b.ne    kind_rounds
    brk     #0
label kind_return
    ret

/* Four writes to a TTBR and one to CONTEXTIDR, among their neighbours */
label a32_writes
    .long   0xee020f10      // mcr p15, 0, r0, c2, c0, 0
    .long   0xee020f30      // mcr p15, 0, r0, c2, c0, 1
    .long   0xec400f02      // mcrr p15, 0, r0, r0, c2
    .long   0xec400f12      // mcrr p15, 1, r0, r0, c2
    .long   0xee0d0f30      // mcr p15, 0, r0, c13, c0, 1
    .long   0xee020f50      // mcr p15, 0, r0, c2, c0, 2
    .long   0xee0d0f50      // mcr p15, 0, r0, c13, c0, 2
    .long   0xee121f10      // mrc p15, 0, r1, c2, c0, 0
    .long   0xec521f02      // mrrc p15, 0, r1, r2, c2
    .long   0xee1d1f30      // mrc p15, 0, r1, c13, c0, 1
    .long   0xe1500000      // cmp r0, r0
    .long   0x1e020f10      // mcrne p15, 0, r0, c2, c0, 0
    .long   0xe1400070      // hvc #0

label t32_writes
    .short  0xee02, 0x0f10  // mcr p15, 0, r0, c2, c0, 0
    .short  0xee02, 0x0f30  // mcr p15, 0, r0, c2, c0, 1
    .short  0xec40, 0x0f02  // mcrr p15, 0, r0, r0, c2
    .short  0xec40, 0x0f12  // mcrr p15, 1, r0, r0, c2
    .short  0xee0d, 0x0f30  // mcr p15, 0, r0, c13, c0, 1
    .short  0xee02, 0x0f50  // mcr p15, 0, r0, c2, c0, 2
    .short  0xee0d, 0x0f50  // mcr p15, 0, r0, c13, c0, 2
    .short  0xee12, 0x1f10  // mrc p15, 0, r1, c2, c0, 0
    .short  0xec52, 0x1f02  // mrrc p15, 0, r1, r2, c2
    .short  0xee1d, 0x1f30  // mrc p15, 0, r1, c13, c0, 1
    .short  0xf7e0, 0x8000  // hvc.w #0

    .balign 4
label a32_exceptions
    .long   0xef000000      // svc #0
    .long   0xe7f000f0      // udf #0
    .long   0xe1200070      // bkpt #0
    .long   0xe1901f9f      // ldrex r1, [r0]

    .balign 32
label a32_vectors
    .rept   8
    .long   0xe1400070      // hvc #0
    .endr

/* r0 has the value for PMCR. */
label a32_start_with_cp15isb
    .long   0xee090f1c      // mcr p15, 0, r0, c9, c12, 0
    .long   0xee070f95      // mcr p15, 0, r0, c7, c5, 4
    .long   0xf57ff05f      // dmb sy
    .long   0xe1400070      // hvc #0
