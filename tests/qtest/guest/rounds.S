/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The guest of the migration tests. It loops at EL1, using whichever of BRBE,
 * the PMU and SPE the CPU has, and logs their state after each round. If any
 * state is lost while it waits, the log differs from an undisturbed run's.
 *
 * x20 rounds done    x21 this round's log    x22 ROUNDS_DONE
 * x23 non-zero with BRBE    x24 non-zero with SPE
 */
#include "runtime/sysregs.h"
#include "rounds.h"

#define BRBCR_VALUE     0x13a       /* FZP, virtual time, MPRED, CC, E1BRE */
#define UNCONDITIONAL   0x3e0000    /* so that waiting leaves the ring alone */
#define PMSCR_VALUE     0x12        /* PA, E1SPE */
#define PMSIRR_VALUE    0x1001      /* 4096, with jitter */

#define GICD            0x8000000
#define GICD_ISENABLER  0x100
#define GICC            0x8010000
#define GICC_PMR        4
#define PMU_INTID       23

#define WAIT_LOOPS      100000
#define LONG_FILL       200
#define SHORT_FILL      12

/* Cycles from the preload to the middle of the short fill. */
#define FILL_CYCLES     10
#define TO_OVERFLOW \
    (2 * WAIT_LOOPS + (LONG_FILL + SHORT_FILL / 2) * FILL_CYCLES)

.macro set register, value
    ldr     x0, =\value
    msr     \register, x0
.endm

.macro log word, value
    str     \value, [x21, #8 * \word]
.endm

.macro log_register word, register
    mrs     x0, \register
    log     \word, x0
.endm

.macro hash value
    add     x1, x1, x1, lsl #5
    eor     x1, \value, x1, ror #17
.endm

.macro hash_record crm, inf, src, tgt
    mrs     x0, s2_1_c8_c\crm\()_\inf
    tst     x0, #3
    cinc    x2, x2, ne
    hash    x0
    mrs     x0, s2_1_c8_c\crm\()_\src
    hash    x0
    mrs     x0, s2_1_c8_c\crm\()_\tgt
    hash    x0
.endm

    .arch_extension profile
    .text
_start:
    mov     x20, #0
    ldr     x21, =ROUNDS_LOG
    ldr     x22, =ROUNDS_DONE
    mrs     x0, id_aa64dfr0_el1
    ubfx    x23, x0, #52, #4
    ubfx    x24, x0, #32, #4

    /* The PMU's interrupt stays masked, but shows in ISR_EL1. */
    mov     w0, #1
    mov     x1, #GICD
    mov     x2, #GICC
    str     w0, [x1]
    str     w0, [x2]
    mov     w0, #1 << PMU_INTID
    str     w0, [x1, #GICD_ISENABLER]
    mov     w0, #0xff
    str     w0, [x2, #GICC_PMR]

    set     pmevtyper0_el0, 0x08    /* INST_RETIRED */
    set     pmevtyper1_el0, 0x22    /* BR_MIS_PRED_RETIRED */
    set     pmevtyper2_el0, 0x11    /* CPU_CYCLES */
    set     pmintenset_el1, OVERFLOW_COUNTER_BIT
    set     pmcntenset_el0, 0x80000007
    set     pmcr_el0, 0x41          /* LC, E */

    cbz     x23, 1f
    set     BRBCR_EL1, BRBCR_VALUE
1:  cbz     x24, round
    set     pmsirr_el1, PMSIRR_VALUE
    set     pmbptr_el1, ROUNDS_SPE_BUFFER
    set     pmblimitr_el1, (ROUNDS_SPE_LIMIT + 1)
    set     pmscr_el1, PMSCR_VALUE

round:
    set     pmevcntr2_el0, (0x100000000 - TO_OVERFLOW)
    set     pmovsclr_el0, OVERFLOW_COUNTER_BIT
    cbz     x23, 1f
    set     BRBFCR_EL1, UNCONDITIONAL
1:  isb

    mov     x0, #LONG_FILL
    bl      fill
    mov     x0, #PHASE_RECORDING
    bl      wait
    mov     x0, #SHORT_FILL
    bl      fill

    cbz     x23, 1f
    mrs     x19, BRBTS_EL1
1:  mov     x0, #PHASE_FROZEN
    bl      wait

    log_register LOG_OVERFLOWS, pmovsset_el0
    log_register LOG_ISR, isr_el1
    log_register LOG_INSTRUCTIONS, pmevcntr0_el0
    log_register LOG_MISPREDICTS, pmevcntr1_el0
    log_register LOG_CYCLES, pmccntr_el0
    cbz     x23, 1f
    bl      log_brbe
1:  cbz     x24, 2f
    bl      log_spe

2:  add     x21, x21, #8 * LOG_WORDS
    add     x20, x20, #1
    stlr    x20, [x22]
    cmp     x20, #ROUNDS_MAX
    b.ne    round
3:  wfi
    b       3b

/* x0 times FILL_CYCLES instructions, in a pattern that a predictor learns. */
fill:
    mov     x3, x30
1:  adr     x1, 4f
    add     x2, x0, x20
    ubfx    x2, x2, #3, #1
    add     x1, x1, x2, lsl #2
    blr     x1
    tbz     x0, #1, 2f
    b       3f
2:  nop
3:  subs    x0, x0, #1
    b.ne    1b
    ret     x3
4:  ret
    ret

wait:
    str     x0, [x22, #ROUNDS_PHASE - ROUNDS_DONE]
    ldr     x0, =WAIT_LOOPS
1:  subs    x0, x0, #1
    b.ne    1b
    yield                           /* record/replay stops only at such exits */
    str     xzr, [x22, #ROUNDS_PHASE - ROUNDS_DONE]
    ret

log_brbe:
    log_register LOG_TIMESTAMP, BRBTS_EL1
    sub     x0, x0, x19
    log     LOG_TIMESTAMP_DRIFT, x0
    mrs     x3, BRBFCR_EL1
    log     LOG_BRBFCR, x3
    mov     x1, #0
    mov     x2, #0
1:  .irp crm, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    hash_record \crm, 0, 1, 2
    hash_record \crm, 4, 5, 6
    .endr
    eor     x3, x3, #BRBFCR_BANK(1)
    msr     BRBFCR_EL1, x3
    isb
    tst     x3, #BRBFCR_BANK(1)
    b.ne    1b
    log     LOG_RECORD_HASH, x1
    log     LOG_VALID_RECORDS, x2
    ret

log_spe:
    log_register LOG_PMSICR, pmsicr_el1
    psb     csync
    dsb     nsh
    ldr     x2, =ROUNDS_SPE_BUFFER
    mrs     x3, pmbptr_el1
    sub     x0, x3, x2
    log     LOG_SPE_BYTES, x0
    mov     x1, #0
    b       2f
1:  ldrb    w0, [x2], #1
    hash    x0
2:  cmp     x2, x3
    b.lo    1b
    log     LOG_SPE_HASH, x1
    set     pmbptr_el1, ROUNDS_SPE_BUFFER
    ret

    .ltorg
    .org    ROUNDS_IMAGE_SIZE
