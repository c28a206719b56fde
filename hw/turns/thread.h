/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one thread on which all CPUs, timers and deliveries run. */
#ifndef BRBE_TURNS_THREAD_H
#define BRBE_TURNS_THREAD_H

/* As in AccelOpsClass */
void turns_create_vcpu_thread(CPUState *cpu);
void turns_kick_vcpu_thread(CPUState *cpu);
void turns_handle_interrupt(CPUState *cpu, int mask);

#endif
