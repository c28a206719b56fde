/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Start-up and exception handlers for the random programs, with the MMU off.
 * A handler returns to a random EL, so any code may run at any level.
 */
#include "runtime/sysregs.h"
#include "layout.h"

#define XREG_(n)        x##n
#define XREG(n)         XREG_(n)
#define random          XREG(R_RANDOM)
#define request         XREG(R_REQUEST)
#define resume          XREG(R_RESUME)
#define log_end         x25
#define top_el          x28

#define SCTLR_ENIA_ENIB (SCTLR_ENIA | SCTLR_ENIB)
#define PFR0_EL2        0xf00

#define GICD            0x8000000
#define GICD_ISENABLER  0x100
#define GICC            0x8010000
#define GICC_PMR        4
#define PMU_INTID       23

#define SYS_OPEN        0x01
#define SYS_WRITE       0x05
#define SYS_READ        0x06
#define SYS_EXIT        0x18
#define OPEN_RB         1
#define OPEN_WB         5
#define APPLICATION_EXIT 0x20026

/* x1 points at room for the arguments. */
.macro semihost operation, first, second, third
    stp     \first, \second, [x1]
    str     \third, [x1, #16]
    mov     x0, #\operation
    hlt     #0xf000
.endm

.macro open name, mode
    adr     x2, \name
    mov     x3, #\mode
    mov     x4, #\name\()_end - \name
    semihost SYS_OPEN, x2, x3, x4
.endm

.macro set_up el
    adr     x0, vectors_el\el
    msr     vbar_el\el, x0
    mrs     x0, sctlr_el\el
    orr     x0, x0, #SCTLR_ENIA_ENIB
    msr     sctlr_el\el, x0
.endm

#ifndef ON_DUMP
#define ON_DUMP dump
#endif

    .text
    .global _start
_start:
    mrs     top_el, CurrentEL
    lsr     top_el, top_el, #2
    set_up  1
    cmp     top_el, #3
    b.ne    1f
    set_up  3
    ldr     x0, =SCR_FIXED
    msr     scr_el3, x0
1:  mrs     x0, id_aa64pfr0_el1
    tst     x0, #PFR0_EL2
    b.eq    2f
    set_up  2
    ldr     x0, =HCR_FIXED
    msr     hcr_el2, x0
    mov     x0, #0xf << 59          /* no fine-grained traps */
    msr     hdfgrtr_el2, x0
    msr     hdfgwtr_el2, x0
    mov     x0, #3 << 55
    msr     hfgitr_el2, x0
2:  mov     w0, #1
    msr     pmuserenr_el0, x0
    mov     x1, #GICD
    mov     x2, #GICC
    str     w0, [x1]
    str     w0, [x2]
    mov     w0, #1 << PMU_INTID
    str     w0, [x1, #GICD_ISENABLER]
    mov     w0, #0xff
    str     w0, [x2, #GICC_PMR]
    mov     log_end, #LOG_BASE
    mov     request, #0
    mov     x1, log_end
    open    program_name, OPEN_RB
    mov     x3, #PROGRAM_BASE
    mov     x4, #LOG_BASE - PROGRAM_BASE
    semihost SYS_READ, x0, x3, x4
    br      x3

.macro log register
    mrs     x0, \register
    str     x0, [log_end], #8
.endm

.macro log_field crm, op2
    log     s2_1_c8_c\crm\()_\op2
.endm

.macro log_bank
    .irp op2, "0, 1, 2", "4, 5, 6"
    .irp crm, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .irp field, \op2
    log_field \crm, \field
    .endr
    .endr
    .endr
.endm

/* No branches here, so recording can stay on. */
dump:
    log     BRBFCR_EL1
    and     x9, x0, #~BRBFCR_BANK(1)
    msr     BRBFCR_EL1, x9
    isb
    log_bank
    orr     x9, x9, #BRBFCR_BANK(1)
    msr     BRBFCR_EL1, x9
    isb
    log_bank
    .irp n, 0, 1, 2, 3, 4, 5
    log     pmevcntr\n\()_el0
    .endr
    log     pmccntr_el0
    log     pmovsset_el0
    ret

exit:
    mov     x1, log_end
    open    log_name, OPEN_WB
    mov     x3, #LOG_BASE
    sub     x4, log_end, x3
    semihost SYS_WRITE, x0, x3, x4
    mov     x2, #STAY_FLAG
    ldr     w2, [x2]
    cbz     w2, 2f
1:  wfi
    b       1b
2:  ldr     x2, =APPLICATION_EXIT
    semihost SYS_EXIT, x2, x0, xzr  /* fails if bytes were left over */

climb:
    cmp     top_el, #3
    b.eq    1f
    hvc     #0
1:  smc     #0

.macro handlers el
    .balign 2048
vectors_el\el:
    .rept 4
    .balign 128
    b       synchronous_el\el
    .balign 128
    b       irq_el\el
    .rept 2
    .balign 128
    b       return_el\el
    .endr
    .endr

irq_el\el:
    mov     x12, #-1
    msr     pmintenclr_el1, x12
    mrs     x12, elr_el\el
    lsr     x12, x12, #20
    cmp     x12, #HANDLERS_BASE >> 20
    b.ne    return_el\el
    /*
     * An interrupt to EL2 can arrive in a handler of EL1's, which cannot mask
     * it. Return to that handler unchanged, not to a random EL.
     */
    mrs     x12, spsr_el\el
    msr     spsr_el\el, x12
    eret

synchronous_el\el:
    cbnz    request, request_el\el
    mrs     x9, esr_el\el
    ubfx    x9, x9, #26, #6
    sub     x11, x9, #EC_SVC        /* then HVC and SMC */
    cmp     x11, #2
    ccmp    x9, #EC_ILLEGAL, #4, hi
    b.eq    return_el\el
    mrs     x10, elr_el\el
    add     x10, x10, #4
    sub     x11, x9, #EC_IABORT_LOWER   /* then IABORT and PC_ALIGN */
    cmp     x11, #2
    csel    x10, resume, x10, ls
    msr     elr_el\el, x10

return_el\el:
    eor     random, random, random, lsl #13
    eor     random, random, random, lsr #7
    eor     random, random, random, lsl #17
    /*
     * Pick an EL to return to. One time in 16, allow one above ours, for an
     * illegal return.
     */
    and     x9, random, #3
    mov     x10, #\el
    tst     random, #0xf << 40
    ccmp    x9, x10, #0, ne
    csel    x9, x10, x9, hi
    /* Random flags, and each kind of interrupt masked three times in four. */
    orr     x10, random, random, lsr #3
    and     x10, x10, #0x1c0
    and     x11, random, #0xf0000000
    orr     x10, x10, x11
    orr     x10, x10, x9, lsl #2
    msr     spsr_el\el, x10
    mrs     x10, elr_el\el
    tbnz    x10, #TOO_FAR_BIT, 3f       /* such an address cannot be signed */
    tbnz    random, #50, 1f
3:  eret
1:  tbnz    random, #51, 2f
    pacia   x10, sp
    msr     elr_el\el, x10
    eretaa
2:  pacib   x10, sp
    msr     elr_el\el, x10
    eretab

request_el\el:
    cmp     top_el, #\el
    b.ne    climb
    cmp     request, #REQUEST_EXIT
    b.eq    exit
    bl      ON_DUMP
    mov     request, #0
    msr     elr_el\el, resume
    mov     x10, #0x3c0 | \el << 2
    msr     spsr_el\el, x10
    eret
.endm

    handlers 1
    handlers 2
    handlers 3

program_name:
    .ascii  PROGRAM_FILE
program_name_end:
    .byte   0
log_name:
    .ascii  GUEST_LOG
log_name_end:
    .byte   0
