/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one thread on which all CPUs, timers and deliveries run. */
#ifndef BRBE_TURNS_THREAD_H
#define BRBE_TURNS_THREAD_H

/* Implementations of the AccelOpsClass methods of the same names */

/*
 * Starts the thread for the first CPU, and shares it with each later CPU. Exits
 * if the target cannot count @cpu's ticks.
 */
void turns_create_vcpu_thread(CPUState *cpu);

/*
 * Makes the running CPU leave its loop, but only if the vCPUs' thread itself
 * asks or @cpu is to stop.
 */
void turns_kick_vcpu_thread(CPUState *cpu);

/*
 * Raises the interrupts in @mask. Waking a halted CPU from the vCPUs' thread
 * ends the present turn.
 */
void turns_handle_interrupt(CPUState *cpu, int mask);

#endif
