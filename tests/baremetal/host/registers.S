/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads and stores all of SVE's registers, for vectors.c. */

.macro each_z op
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, \
            16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    \op     z\n, [x0, #\n, mul vl]
    .endr
.endm

.macro each_p op
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \op     p\n, [x1, #\n, mul vl]
    .endr
.endm

    .text
    .global load_vectors, store_vectors, raise_inexact
load_vectors:
    each_z  ldr
    each_p  ldr
    ret

store_vectors:
    each_z  str
    each_p  str
    ret

raise_inexact:
    fmov    d0, #3.0
    fsqrt   d0, d0
    ret
