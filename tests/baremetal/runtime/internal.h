/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calls among the parts of the runtime. */
#ifndef INTERNAL_H
#define INTERNAL_H

#include "frame.h"
#include "runtime.h"

extern char run_leave_el0[], stacks[4][STACK_SIZE];

void cpu_init(void);
void mmu_init(void);
void mmu_install(int el);
void handle_exception(Frame *frame);
void run_enter(const uint64_t *args, const void *link, uint64_t *saved_sp);
_Noreturn void run_resume(uint64_t saved_sp);

#endif
