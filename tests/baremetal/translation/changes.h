/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a kernel or hypervisor does to its tables, with due maintenance. */
#ifndef CHANGES_H
#define CHANGES_H

#include "cpu.h"

/* CPU 0 calls each of these. They change the tables of @cpu's world. */

/* Maps @address at each stage that does not map it yet. */
void populate(Cpu *cpu, unsigned space, uint64_t address);
/* Unmaps @address by removing a leaf or a table, and mostly maps it anew. */
void remap(Cpu *cpu, unsigned space, uint64_t address);
/* Gives a leaf of @address other rights, Access flag and dirty state. */
void protect(Cpu *cpu, unsigned space, uint64_t address);
/* Reuses @space's ASID for new, empty tables. */
void renew(Cpu *cpu, unsigned space);
/* Moves some of stage 1's tables to other memory, by remapping stage 2. */
void move_tables(Cpu *cpu, unsigned space, uint64_t address);

#endif
