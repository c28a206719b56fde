/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CPUs take turns, and whichever waits goes on loading meanwhile. */
#ifndef TURNS_H
#define TURNS_H

#include "cpu.h"

extern Cpu cpus[2];
extern unsigned cpu_count;

typedef void Job(Cpu *cpu, void *argument);

/* These are for CPU 0. */
void start_cpus(unsigned count);
/* Returns once that CPU has done the job. */
void on_cpu(Cpu *cpu, Job *job, void *argument);
void on_each_cpu(Job *job, void *argument);

#endif
