/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Known runs of branches, and places where a guest waits to be looked at. */
#include "asm.h"

#define UART 0x09000000

/* A branch from NAME_from to NAME_to, over an instruction that must not run. */
.macro hop name, insn:vararg
label \name\()_from
    \insn
    udf     #0
label \name\()_to
.endm

/* Tells the host that we have arrived, without a branch. */
.macro announce
    mov     x9, #UART
    mov     w10, #'\n'
    str     w10, [x9]
.endm

.macro wait
    announce
1:  wfi
    b       1b
.endm

.macro unpause
    mov     x9, #BRBFCR_ALL
    msr     BRBFCR_EL1, x9
    isb
.endm

/* FEAT_CMPBR's branches, which the assembler may not know, to 8 bytes on */
#define CB_REGISTER(sf, cc, size, rt, rm) \
    .inst 0x74000040 | sf << 31 | cc << 21 | rm << 16 | size << 14 | rt
#define CB_IMMEDIATE(sf, cc, rt, imm) \
    .inst 0x75000040 | sf << 31 | cc << 21 | imm << 15 | rt

    .text
/*
 * Call at EL1 with BRBE paused. records.sh lists the records that this leaves.
 */
label tour
    adr     x0, tour_vectors
    msr     vbar_el1, x0
    mov     x1, #1
    mov     x2, #2
    mov     x3, #21
    unpause
label loop_to
    subs    x3, x3, #1
label loop_from
    b.ne    loop_to
    hop     b, b b_to
    hop     bl, bl bl_to
    hop     b_eq, b.eq b_eq_to
    hop     bc_eq, bc.eq bc_eq_to
    hop     cbz, cbz x3, cbz_to
    hop     tbnz, tbnz w1, #0, tbnz_to
    hop     cbgt, CB_REGISTER(1, 0, 0, 2, 31)
    hop     cbbne, CB_REGISTER(0, 7, 2, 1, 2)
    hop     cbhhs, CB_REGISTER(0, 3, 3, 2, 1)
    hop     cblt, CB_IMMEDIATE(0, 1, 1, 63)
    adr     x4, br_to
    hop     br, br x4
    adr     x5, blr_to
    hop     blr, blr x5
    adr     x30, ret_to
    hop     ret, ret
    adr     x4, braa_to
    pacia   x4, x2
    hop     braa, braa x4, x2
    adr     x4, brab_to
    pacib   x4, sp
    hop     brab, brab x4, sp
    adr     x17, blraaz_to
    paciza  x17
    hop     blraaz, blraaz x17
    adr     x30, retaa_to
    paciasp
    hop     retaa, retaa
    adr     x30, retab_to
    pacibsp
    hop     retab, retab
    svc     #0
label after_svc
    .rept   297
    nop
    .endr
    hop     late, b late_to
label park
    wait

    .balign 0x800
tour_vectors:
    .skip   0x200
label vector
    mrs     x4, elr_el1
    pacia   x4, sp
    msr     elr_el1, x4
label eretaa_from
    eretaa

/* r0 holds the UART's address. */
label park_aarch32
    .inst   0xe5801000              // str r1, [r0]
    .inst   0xe320f003              // wfi
    .inst   0xeafffffd              // b .-4

label spin
    announce
label spin_loop
    b       spin_loop

/* CPU 1 starts here. BRB IALL is left out, for profile-check to notice. */
label secondary
    mov     x0, #BRBCR_EXBRE
    unpause
    msr     BRBCR_EL1, x0
    isb
    hop     secondary, b secondary_to
    wait

/* Two pages that differ in the instruction at offset 0. */
    .balign 4096
label page_that_returns
    ret
    .balign 4096
label page_of_other_code
    nop
