/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls among the parts of the runtime. */
#ifndef INTERNAL_H
#define INTERNAL_H

#include "frame.h"
#include "runtime.h"

extern char run_leave_el0[], stacks[4][STACK_SIZE];

/* Called by start.S before main(): builds the tables and sets the controls. */
void cpu_init(void);
/* Fills in the translation tables. */
void mmu_init(void);
/* Points @el's translation registers at the tables. The caller sets SCTLR.M. */
void mmu_install(int el);
/* Called by every vector, which then returns to the state in @frame. */
void handle_exception(Frame *frame);
/*
 * Saves the caller's registers, then does an ERET with x0 to x3 from @args and
 * x30 from @link. It returns when run_resume() is given *@saved_sp.
 */
void run_enter(const uint64_t *args, const void *link, uint64_t *saved_sp);
_Noreturn void run_resume(uint64_t saved_sp);

#endif
