/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A trace for each way to take an exception. */
#include "trace/annotate.inc"

/* The branch gives the exception's record a known cycle count. */
.macro start name
    trace   \name
    hop
    op      nop
.endm

/* The words after the exception are in its block, but must not count. */
.macro finish
    nop
    b       .
    end_trace
.endm

.macro faulting name, type, insn:vararg
    start   \name
    fault   \type, \insn
    finish
.endm

.macro calling name, insn:vararg
    start   \name
    system_call \insn
    finish
.endm

.macro unmasking name, type
    start   \name
    op      msr daifclr, #0xf
    raise_here \type
    finish
.endm

.macro at_once name, type
    trace   \name
    raise_here \type
    finish
.endm

.macro badly_signed name, sign, insn:vararg
    start   \name
    op      adr x30, 1f
    op      \sign
    op      eor x30, x30, #BIT(50)
    .ifc    \insn, eretaa
    op      msr elr_el1, x30
    .endif
    fault   TYPE_DATA_FAULT, \insn
1:  finish
.endm

.macro illegal_return el
    start   illegal_return_el\el
    op      adr x5, 1f
    op      msr elr_el\el, x5
    op      mov x5, #(SPSR_DAIF | 2)            // a reserved mode
    op      msr spsr_el\el, x5
    over    JUMP(TYPE_ERET), eret
    fault   TYPE_TRAP, nop
    finish
.endm

/* A good call and return, and then a return to the wrong place. */
.macro gcs_mismatch name, sign, insn
    start   \name
    step    (JUMP(TYPE_CALL) | STORES), bl 2f
    note    2f, (JUMP(TYPE_RETURN) | LOADS)
    over    (JUMP(TYPE_CALL) | STORES), bl 1f
    op      adr x30, 2f
    op      \sign
    fault   TYPE_DATA_FAULT, \insn
2:  ret
    finish
.endm

.macro gcs_faulting name, insn:vararg
    start   \name
    op      adr x30, 1f
    op      mov x5, x30
    op      paciasp
    fault   TYPE_DATA_FAULT, \insn
1:  finish
.endm

    .text
    calling svc_call, svc #0
    calling hvc_call, hvc #0
    calling smc_call, smc #0

    faulting svc_trap, TYPE_TRAP, svc #0
    faulting hvc_trap, TYPE_TRAP, hvc #0
    faulting smc_trap, TYPE_TRAP, smc #0
    faulting eret_trap, TYPE_TRAP, eret
    faulting undefined, TYPE_TRAP, udf #0
    faulting id_read, TYPE_TRAP, mrs x5, id_aa64isar0_el1
    faulting wfi_trap, TYPE_TRAP, wfi
    faulting fp_trap, TYPE_TRAP, ldr d0, [x0]
    faulting sve_trap, TYPE_TRAP, ptrue p0.d
    faulting sme_trap, TYPE_TRAP, .inst 0xd503477f      // smstart
    faulting pac_trap, TYPE_TRAP, retaa
    faulting gcsstr_trap, TYPE_TRAP, .inst 0xd91f0c05   // gcsstr x5, [x0]
    illegal_return 1
    illegal_return 2
    illegal_return 3

    start   mops_mismatch
    op      mov x5, #8
    op      cmp x5, x5                          // carry: the other algorithm
    fault   TYPE_TRAP, .inst 0x19df44a0         // setm [x0]!, x5!, xzr
    finish

    faulting brk, TYPE_INST_DEBUG, brk #0
    faulting breakpoint, TYPE_INST_DEBUG, nop
    faulting watchpoint, TYPE_DATA_DEBUG, ldr x5, [x3]
    at_once step_at_once, TYPE_INST_DEBUG

    trace   step_op
    op      nop
    raise_here TYPE_INST_DEBUG
    finish

    trace   step_branch
    over    FORWARD_TAKEN, cbnz x0, 1f
    raise_here TYPE_INST_DEBUG
    finish

    trace   step_in_place
1:  step    JUMP(TYPE_DIRECT), b 1b
    raise   TYPE_INST_DEBUG, 1b
    finish

    trace   step_exclusive
    load    ldxr x5, [x0]
    raise_here TYPE_INST_DEBUG
    finish

    trace   step_svc
    system_call svc #0
    finish

    trace   step_fault
    fault   TYPE_DATA_FAULT, ldr x5, [x1]
    finish

    start   misaligned_pc
    op      adr x5, 1f + 2
    over    JUMP(TYPE_INDIRECT), br x5
    raise   TYPE_ALIGNMENT, (1b + 2)
    finish

    start   misaligned_data
    op      add x5, x0, #15
    fault   TYPE_DATA_FAULT, ldxr x6, [x5]
    finish

    start   fetch_fault
    step    JUMP(TYPE_INDIRECT_CALL), blr x1
    raise   TYPE_INST_FAULT, UNMAPPED
    finish

    at_once fetch_fault_at_once, TYPE_INST_FAULT

    start   missing_bti
    op      adr x5, 1f
    over    JUMP(TYPE_INDIRECT), br x5
    fault   TYPE_INST_FAULT, nop
    finish

    faulting load_fault, TYPE_DATA_FAULT, ldr x5, [x1]
    faulting store_fault, TYPE_DATA_FAULT, swp x5, x6, [x1]
    faulting vncr_fault, TYPE_DATA_FAULT, mrs x5, hcr_el2

    badly_signed bad_autia, paciasp, autiasp
    badly_signed bad_braa, paciasp, braa x30, sp
    badly_signed bad_brabz, pacibz, brabz x30
    badly_signed bad_blraa, paciasp, blraa x30, sp
    badly_signed bad_blraaz, paciaz, blraaz x30
    badly_signed bad_retaa, paciasp, retaa
    badly_signed bad_eretaa, paciasp, eretaa

    gcs_mismatch gcs_bad_ret, nop, ret
    gcs_mismatch gcs_bad_retaa, paciasp, retaa
    gcs_faulting gcs_bl_fault, bl 1f
    gcs_faulting gcs_blr_fault, blr x5
    gcs_faulting gcs_blraa_fault, blraa x30, sp
    gcs_faulting gcs_ret_fault, ret x5
    faulting gcs_exlock, TYPE_INST_FAULT, sys #0, c7, c7, #4    // gcspushx

    unmasking irq_unmasked, TYPE_IRQ
    unmasking fiq_unmasked, TYPE_FIQ
    unmasking serror_unmasked, TYPE_SERROR
    at_once irq_at_once, TYPE_IRQ
    at_once fiq_at_once, TYPE_FIQ
