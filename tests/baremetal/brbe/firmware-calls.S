/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls that QEMU answers itself, and the life of a second CPU. */
#include "trace/annotate.inc"
#include "psci.h"

#define SYS_ERRNO 0x13

.macro answered name, function, insn:vararg
    trace   \name
    hop
    op      mov x0, #\function
    op      \insn
    hop
    end_with_brk
.endm

    .text
    answered psci_by_hvc, PSCI_VERSION, hvc #0
    answered psci_by_smc, PSCI_VERSION, smc #0
    answered semihosting_call, SYS_ERRNO, hlt #0xf000

/* Calls PSCI from the highest level. */
label psci
    mrs     x4, CurrentEL
    tbz     x4, #3, 1f
    smc     #0
    ret
1:  hvc     #0
    ret

.macro report
    .irp    reg, BRBCR_EL1, BRBFCR_EL1, S2_1_C8_C0_0, S2_1_C8_C0_1, pmccntr_el0
    mrs     x1, \reg
    str     x1, [x0], #8
    .endr
.endm

/* Reports its state to x0, records and counts, reports again, and stops. */
label second_cpu
    report
    mov     x1, #(BRBCR_EXBRE | BRBCR_CC)
    msr     BRBCR_EL1, x1
    mrs     x2, CurrentEL
    tbz     x2, #3, 1f
    msr     BRBCR_EL2, x1
1:  mov     x1, #PMEVTYPER_NSH
    msr     pmccfiltr_el0, x1
    mov     x1, #PMU_CYCLE_BIT
    msr     pmcntenset_el0, x1
    mov     x1, #BRBFCR_DIRECT
    msr     BRBFCR_EL1, x1
    mov     x1, #PMCR_E
    msr     pmcr_el0, x1
label second_cpu_branch
    b       1f
1:  report
    dsb     sy
    ldr     x0, =PSCI_CPU_OFF
    b       psci
