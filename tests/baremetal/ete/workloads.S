/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tests of trace run at EL0 */
/* Makes x0 indirect calls to callee, of four instructions each. */
    .text
    .balign 4
    .global calls, callee, watched_load
calls:
    mov     x1, x30
    adr     x2, callee
1:  blr     x2
    subs    x0, x0, #1
    b.ne    1b
    ret     x1
callee:
    ret

watched_load:
    ldr     x0, [x0]
    ret
