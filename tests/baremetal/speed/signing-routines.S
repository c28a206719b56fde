/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of quick-signatures.c. */
#include "asm.h"

/* Apply @insn to the pointer x0 with the modifier x1, leaving x30. */
.macro routine insn
    mov     x30, x0
    mov     sp, x1
    \insn
    brk     #0
.endm

    .text
label signing_routines
    .irp    insn, paciasp, autiasp, pacibsp, autibsp
    routine \insn
    .endr
