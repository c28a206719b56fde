/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a kernel or hypervisor does to its tables, with due maintenance. */
#ifndef CHANGES_H
#define CHANGES_H

#include "cpu.h"

/* Each is run by CPU 0, on the tables that the given CPU's world has. */

/* Maps this address, at each stage that does not yet. */
void populate(Cpu *cpu, unsigned space, uint64_t address);
/* Unmaps it with one of its leaves or tables, and mostly maps it anew. */
void remap(Cpu *cpu, unsigned space, uint64_t address);
/* Gives one of its leaves other rights, Access flag and dirty state. */
void protect(Cpu *cpu, unsigned space, uint64_t address);
/* Has the space's ASID stand for new, empty tables. */
void renew(Cpu *cpu, unsigned space);
/* Has stage 2 move some of stage 1's tables to other memory. */
void move_tables(Cpu *cpu, unsigned space, uint64_t address);

#endif
