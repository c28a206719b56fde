/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts CPU 1 through PSCI. */
#include "brbe/psci.h"
#include "routines.h"

void power_on_second_cpu(void (*function)(void))
{
    static uint64_t stack[1024] PAGE_ALIGNED;
    static Start start = { .stack_top = stack + ARRAY_SIZE(stack) };
    register uint64_t x0 asm("x0") = PSCI_CPU_ON;
    register uint64_t x1 asm("x1") = 1;
    register const void *x2 asm("x2") = start_second_cpu;
    register void *x3 asm("x3") = &start;

    start.function = function;
    asm volatile("cmp %w4, #2; b.eq 1f; hvc #0; b 2f; 1: smc #0; 2:"
                 : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(top_el)
                 : "memory", "cc");
}
