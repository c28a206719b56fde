/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guests of kvm-monitor, which copies them to GUEST_BASE. */
#include "kvm-guest.h"

#define SYS_BRBIDR0_EL1 S2_1_C9_C2_0
#define SYS_BRBCR_EL1 S2_1_C9_C0_0
#define SYS_BRBSRC0_EL1 S2_1_C8_C0_1
#define PMUSERENR_CR_ER 0xc
#define SPSR_EL0_MASKED 0x3c0
#define EC_SVC 0x15

port .req x20

.macro entry name
    .global \name
\name:
    adr     x0, vectors
    msr     vbar_el1, x0
    mov     port, #PORT_BASE
    isb
.endm

.macro begin_probe
    mov     x0, #0
    mov     x1, #0
.endm

.macro end_probe name
    adr     x2, .Lname\@
    bl      report
    b       .Lnext\@
.Lname\@:
    .asciz  "\name"
    .balign 4
.Lnext\@:
.endm

.macro probe_read name, register
    begin_probe
    mrs     x0, \register
    end_probe \name
.endm

/* Go on at EL0, until the next SVC. */
.macro enter_el0
    adr     x3, .Lel0\@
    msr     elr_el1, x3
    mov     x3, #SPSR_EL0_MASKED
    msr     spsr_el1, x3
    eret
.Lel0\@:
.endm

.macro spin
    mov     x4, #0x100000
.Lspin\@:
    bl      leaf
    subs    x4, x4, #1
    b.ne    .Lspin\@
.endm

    .section .rodata
    .balign 2048
    .global guest_start, guest_end
guest_start:
vectors:
    .rept   16
    .balign 128
    b       exception
    .endr

/* Stay at EL1 after an SVC. Else skip the instruction, with its ESR in x1. */
exception:
    mrs     x9, esr_el1
    mrs     x10, elr_el1
    lsr     x11, x9, #26
    cmp     x11, #EC_SVC
    b.ne    1f
    br      x10
1:  mov     x1, x9
    add     x10, x10, #4
    msr     elr_el1, x10
    eret

report:
    str     x0, [port, #PORT_VALUE]
    str     x1, [port, #PORT_ESR]
    str     x2, [port, #PORT_NAME]
leaf:
    ret

    entry   guest_spin
    mov     x5, #4
1:  spin
    enter_el0
    spin
    svc     #0
    subs    x5, x5, #1
    b.ne    1b
    str     xzr, [port, #PORT_DONE]

    entry   guest_brbe
    begin_probe
    mrs     x0, id_aa64dfr0_el1
    ubfx    x0, x0, #52, #4
    end_probe ID_AA64DFR0_EL1.BRBE
    probe_read BRBIDR0_EL1, SYS_BRBIDR0_EL1
    probe_read BRBCR_EL1, SYS_BRBCR_EL1
    probe_read BRBSRC0_EL1, SYS_BRBSRC0_EL1
    begin_probe
    sys     #1, c7, c2, #4
    end_probe BRB_IALL
    str     xzr, [port, #PORT_DONE]

/* Only a read that traps to KVM can find these values, or be refused. */
    entry   guest_counters
    mov     x0, #0x1234
    msr     pmccntr_el0, x0
    mov     x0, #0x5678
    msr     pmevcntr0_el0, x0
    msr     pmuserenr_el0, xzr
    enter_el0
    probe_read forbidden-PMCCNTR_EL0, pmccntr_el0
    probe_read forbidden-PMEVCNTR0_EL0, pmevcntr0_el0
    svc     #0
    mov     x0, #PMUSERENR_CR_ER
    msr     pmuserenr_el0, x0
    enter_el0
    probe_read allowed-PMCCNTR_EL0, pmccntr_el0
    probe_read allowed-PMEVCNTR0_EL0, pmevcntr0_el0
    str     xzr, [port, #PORT_DONE]
guest_end:

    .section .note.GNU-stack, "", %progbits
