/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of stub.S. */
#ifndef STUB_H
#define STUB_H

#include "runtime.h"

/* The stub starts with the vectors of EL1 and EL2. */
extern const char stub[];

/* Each accesses x1, with x0 as its data. */
extern const char stub_load[], stub_store[], stub_call[], stub_gcs_store[];
extern const char stub_load_unprivileged[], stub_store_unprivileged[];
/* Each loads from x0 pages, from x1 on. */
extern const char stub_sweep[], stub_sweep_unprivileged[];

/*
 * SYS with x0, by op1 (0, 4, 6), CRn (8, 9), CRm and op2. Those for EL3 lie
 * beyond the stub's first page.
 */
extern const uint32_t stub_tlbi[3][2][8][8][2];

/* Goes from EL3 to a routine, and returns x0 once an exception comes back. */
uint64_t stub_run(uint64_t x0, uint64_t x1, uint64_t routine, uint64_t spsr);

#endif
