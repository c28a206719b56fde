/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pieces of a program that write the controls of BRBE, the PMU and SPE. */
#ifndef ORACLE_CONTROLS_H
#define ORACLE_CONTROLS_H

#include "emit.h"

void piece_control(Program *p);
void piece_el2_control(Program *p);
void piece_el3_control(Program *p);

/* Asks for the PMU's interrupt after a few events of any kind. */
void piece_interrupt(Program *p);
void emit_interrupt_after(Program *p, unsigned instructions);

/* At the highest EL, where nothing traps: get recording going again. */
void emit_new_controls(Program *p);

/* Now and then, sets a counter to overflow at the next @event, a rare one. */
void emit_overflow_soon(Program *p, Event event);

#endif
