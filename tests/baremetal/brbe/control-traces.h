/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code of control-traces.S. */
#ifndef CONTROL_TRACES_H
#define CONTROL_TRACES_H

#include "trace/trace.h"

extern const Step pausing[], disabling[], toggling_cc[], toggling_mpred[];
extern const Step refiltering[], invalidating[], rewriting[];

/* Takes two direct branches, which retire @cycles (4 or more) apart. */
void branches_apart(uint64_t cycles);

#endif
