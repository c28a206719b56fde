/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A mailbox by which CPU 0 hands jobs to CPU 1. */
#include "probe.h"
#include "turns.h"

/* After so many loads a CPU sleeps, in case the host has no core to spare. */
#define RACING_LOADS 8

Cpu cpus[2] = { { .index = 0 }, { .index = 1 } };
unsigned cpu_count;

static Job *posted_job;
static void *posted_argument;

static void post(Job *job)
{
    __atomic_store_n(&posted_job, job, __ATOMIC_RELEASE);
    asm volatile("dsb sy; sev" : : : "memory");
}

/* The loads refill this CPU's TLBs while the other changes the tables. */
static void wait_for_turn(Cpu *cpu)
{
    for (unsigned i = 0;
         !!__atomic_load_n(&posted_job, __ATOMIC_ACQUIRE) != cpu->index; i++) {
        if (i < RACING_LOADS && cpu->recent_count) {
            probe_blindly(cpu->recent[i % cpu->recent_count]);
        } else {
            asm volatile("wfe");
        }
    }
    asm volatile("isb" : : : "memory");
}

void second_cpu_main(void)
{
    for (;;) {
        wait_for_turn(&cpus[1]);
        posted_job(&cpus[1], posted_argument);
        post(NULL);
    }
}

void on_cpu(Cpu *cpu, Job *job, void *argument)
{
    if (cpu->index == 0) {
        job(cpu, argument);
        return;
    }
    posted_argument = argument;
    post(job);
    wait_for_turn(&cpus[0]);
}

void on_each_cpu(Job *job, void *argument)
{
    for (unsigned i = 0; i < cpu_count; i++) {
        on_cpu(&cpus[i], job, argument);
    }
}

static void start(Cpu *cpu, void *unused)
{
    cpu_reset_controls();
    cpu_start(cpu);
}

void start_cpus(unsigned count)
{
    cpu_count = count;
    on_each_cpu(start, NULL);
}
