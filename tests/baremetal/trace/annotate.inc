/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Macros that assemble code together with its trace: a table of the steps
 * that the architecture says it takes, in order.
 *
 * A trace starts with x0 pointing at two pages of data, x1 at nothing, x2 at
 * the UART, and the probe's argument in x3. It ends with an exception.
 */
#ifndef ANNOTATE_INC
#define ANNOTATE_INC

#include "asm.h"
#include "step.h"

.macro at_el el
    .set    step_el, \el
.endm

/* Starts the trace "name", whose first steps run at level "el". */
.macro trace name, el = PROBE_EL
    .pushsection .rodata.steps, "a"
    .balign 8
    label   \name
    .popsection
    at_el   \el
.endm

/* Adds a step without code, for an instruction that runs again. */
.macro note pc, what, value = 0
    .pushsection .rodata.steps
    .quad   \pc
    .long   \what, step_el, \value, 0
    .popsection
.endm

/* Assembles one instruction, and notes "what" it does, in step.h's flags. */
.macro step what, insn:vararg
99: \insn
    note    99b, \what
.endm

.macro op insn:vararg
    step    RETIRES, \insn
.endm

.macro load insn:vararg
    step    (RETIRES | LOADS), \insn
.endm

.macro store insn:vararg
    step    (RETIRES | STORES), \insn
.endm

.macro copy insn:vararg
    step    (RETIRES | LOADS | STORES), \insn
.endm

/* An instruction that retires, and does "what" besides. */
.macro does what, insn:vararg
    step    (RETIRES | \what), \insn
.endm

.macro atomic insn:vararg
    does    (LOADS | STORES | LSE), \insn
.endm

/* A taken branch over one word, to label 1. */
.macro over what, insn:vararg
    step    \what, \insn
    udf     #0
1:
.endm

.macro hop
    over    JUMP(TYPE_DIRECT), b 1f
.endm

/* An exception whose preferred return address is pc. */
.macro raise type, pc
    note    \pc, (EXCEPTION | \type)
.endm

.macro raise_here type
98: raise   \type, 98b
.endm

/* An instruction that takes an exception instead of retiring. */
.macro fault type, insn:vararg
    step    (EXCEPTION | \type), \insn
.endm

.macro system_call insn:vararg
    op      \insn
    raise_here TYPE_SYSTEM_CALL
.endm

.macro end_trace
    note    0, 0
.endm

.macro end_with_brk
    fault   TYPE_INST_DEBUG, brk #0
    end_trace
.endm

#endif
