/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces that go down and up the exception levels. */
#include "annotate.inc"

#define FROM_SAME_LEVEL 0x200
#define FROM_AARCH64    0x400
#define FROM_AARCH32    0x600
#define SPSR_AT(el)     (SPSR_DAIF | (el) << 2 | 1)

/* Something for every event to count. */
.macro work
    load    ldr x6, [x0]
    over    FORWARD_TAKEN, cbnz x0, 1f
    store   str x6, [x0]
    op      adr x30, 1f
    over    JUMP(TYPE_RETURN), ret
.endm

/* The next exception to this level goes to the table at the given label. */
.macro expect_at el, table
    op      adr x5, \table
    op      msr vbar_el\el, x5
    does    IS_ISB, isb
.endm

/*
 * Skips to the vector that an exception to "el" enters, in a table that the
 * caller has just labelled.
 */
.macro land el, offset
    .skip   \offset
    at_el   \el
.endm

.macro return_to from, spsr, el, key = none
    op      adr x30, 1f
    .ifnc   \key, none
    op      paci\key\()sp
    .endif
    op      msr elr_el\from, x30
    op      mov x5, #\spsr
    op      msr spsr_el\from, x5
    op      nop                     // so that the ERET does not start a TB
    .ifc    \key, none
    over    JUMP(TYPE_ERET), eret
    .else
    over    JUMP(TYPE_ERET), ereta\key
    .endif
    at_el   \el
.endm

/* From the kernel's level to EL0 and back, by a call, a fault and AArch32. */
.macro visit_el0 el, aarch32_vector = FROM_AARCH32
    expect_at \el, 11f
    return_to \el, SPSR_DAIF, 0
    work
    system_call svc #0
    .balign 0x800
11: land    \el, FROM_AARCH64
    work
    expect_at \el, 11f
    return_to \el, SPSR_DAIF, 0, a
    op      nop
    fault   TYPE_DATA_FAULT, ldr x6, [x1]
    str     x6, [x0]
    .balign 0x800
11: land    \el, FROM_AARCH64
    expect_at \el, 11f
    return_to \el, (SPSR_AARCH32 | SPSR_A | SPSR_I | SPSR_F), AARCH32_EL0
    step    JUMP(TYPE_DIRECT), .long 0xeaffffff         // b to the next
    system_call .long 0xef000000                        // svc #0
    .balign 0x800
11: land    \el, \aarch32_vector
    work
.endm

/* A change of context, then an exception and a return within this level. */
.macro stay_at el
    op      mrs x5, ttbr0_el1
    does    WRITES_TTBR, msr ttbr0_el1, x5
    does    WRITES_CONTEXTIDR, msr contextidr_el1, xzr
    expect_at \el, 11f
    fault   TYPE_TRAP, udf #0
    .balign 0x800
11: land    \el, FROM_SAME_LEVEL
    return_to \el, SPSR_AT(\el), \el, b
.endm

.macro visit_el1
    expect_at 2, 12f
    return_to 2, SPSR_AT(1), 1
    work
    visit_el0 1
    stay_at 1
    system_call hvc #0
    .balign 0x800
12: land    2, FROM_AARCH64
    work
.endm

.macro restore_vectors el
    expect_at \el, (probe_vectors + 0x800 * (\el - 1))
.endm

    .text
trace tour_from_el1, 1
    visit_el0 1
    stay_at 1
    restore_vectors 1
    end_with_brk

trace tour_from_el2, 2
    visit_el1
    stay_at 2
    restore_vectors 2
    end_with_brk

.macro tour_with_tge name, aarch32_vector
    trace   \name, 2
    visit_el0 2, \aarch32_vector
    stay_at 2
    restore_vectors 2
    end_with_brk
.endm

    tour_with_tge tour_from_host, FROM_AARCH32
    tour_with_tge tour_without_e2h, FROM_AARCH64    // EL1 picks the vector

trace tour_from_el3, 3
    work
    expect_at 3, 13f
    return_to 3, SPSR_AT(2), 2
    visit_el1
    system_call smc #0
    .balign 0x800
13: land    3, FROM_AARCH64
    work
    stay_at 3
    restore_vectors 3
    end_with_brk

/* Ends at EL3, the one level that can always pause BRBE. */
trace smc_from_el1, 1
    visit_el0 1
    system_call smc #0
    end_trace
