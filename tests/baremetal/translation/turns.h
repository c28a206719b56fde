/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CPUs take turns, and whichever waits goes on loading meanwhile. */
#ifndef TURNS_H
#define TURNS_H

#include "cpu.h"

extern Cpu cpus[2];
extern unsigned cpu_count;

typedef void Job(Cpu *cpu, void *argument);

/* Only CPU 0 calls these, and start_cpus() first. */
void start_cpus(unsigned count);
/* Runs @job on @cpu, and returns when it is done. */
void on_cpu(Cpu *cpu, Job *job, void *argument);
void on_each_cpu(Job *job, void *argument);

#endif
