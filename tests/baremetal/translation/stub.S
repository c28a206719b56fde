/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The only code that runs in the regime under test. It needs one page and no
 * stack, so that the TLBs hold little but what the test puts there.
 */
#include "asm.h"

.macro routine name, insn
label \name
    \insn
    svc     #0
.endm

.macro sweep name, load
label \name
1:  \load   x2, [x1]
    add     x1, x1, #4096
    subs    x0, x0, #1
    b.ne    1b
    svc     #0
.endm

    .text
    .balign 4096
label stub
    routine stub_load, "ldr x0, [x1]"
    routine stub_load_unprivileged, "ldtr x0, [x1]"
    routine stub_store, "str x0, [x1]"
    routine stub_store_unprivileged, "sttr x0, [x1]"
    routine stub_gcs_store, ".inst 0xd91f0c20"      // gcsstr x0, [x1]
    routine stub_call, "br x1"
    sweep   stub_sweep, ldr
    sweep   stub_sweep_unprivileged, ldtr

    .org    0x200
    smc     #0
    .org    0x400
    smc     #0

label stub_tlbi
    .irp    op1, 0, 4, 6
    .irp    crn, 8, 9
    .irp    crm, 0, 1, 2, 3, 4, 5, 6, 7
    .irp    op2, 0, 1, 2, 3, 4, 5, 6, 7
    sys     #\op1, c\crn, c\crm, #\op2, x0
    svc     #0
    .endr
    .endr
    .endr
    .endr

label stub_run
    adr     x4, return_vectors
    msr     vbar_el3, x4
    msr     elr_el3, x2
    msr     spsr_el3, x3
    eret

    .balign 0x800
return_vectors:
    .org    return_vectors + 0x200
    b       1f
    .org    return_vectors + 0x400
1:  adr     x4, vectors_el3
    msr     vbar_el3, x4
    dsb     sy
    isb
    ret
