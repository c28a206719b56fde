/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The vector registers, which C never touches. */
#include "asm.h"

    .text
/* load_vectors(vector, mask, counter): every Z gets the same. */
label load_vectors
    .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
    ldr     p\n, [x1]
    .endr
    .irp    n, 8, 9, 10, 11, 12, 13, 14, 15
    ldr     p\n, [x2]
    .endr
    ldr     z0, [x0]
    .irp    n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
    mov     z\n\().d, z0.d
    .endr
    .irp    n, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    mov     z\n\().d, z0.d
    .endr
    ret

/* load_late_elements(from, to): LDNF1D with all but the first two active */
label load_late_elements
    ptrue   p0.d
    ptrue   p1.d, vl2
    not     p1.b, p0/z, p1.b
    setffr
    ldnf1d  z0.d, p1/z, [x0]
    str     z0, [x1]
    ret
