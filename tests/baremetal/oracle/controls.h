/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pieces of a program that write the controls of BRBE, the PMU and SPE. */
#ifndef ORACLE_CONTROLS_H
#define ORACLE_CONTROLS_H

#include "emit.h"

/*
 * Each emits one random change: to BRBE, the PMU, SPE or a context register; to
 * HCR_EL2 or MDCR_EL2; and to SCR_EL3 or MDCR_EL3.
 */
void piece_control(Program *p);
void piece_el2_control(Program *p);
void piece_el3_control(Program *p);

/* Asks for the PMU's interrupt after a few events of any kind. */
void piece_interrupt(Program *p);
/* Asks for the PMU's interrupt once @instructions more have retired. */
void emit_interrupt_after(Program *p, unsigned instructions);

/*
 * Emits writes that get recording going again after a dump, and renews the
 * allowance of interrupts. They must run at the highest EL, where none traps.
 */
void emit_new_controls(Program *p);

/*
 * Now and then, sets a counter to overflow at the next @event. This is for
 * events so rare that a random counter would never overflow on them.
 */
void emit_overflow_soon(Program *p, Event event);

#endif
