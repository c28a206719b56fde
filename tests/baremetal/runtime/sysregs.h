/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System registers as names that any assembler knows, for C and assembly. */
#ifndef SYSREGS_H
#define SYSREGS_H

#define SYSREG(op0, op1, crn, crm, op2) S##op0##_##op1##_C##crn##_C##crm##_##op2

#include "../../lib/arch.h"

#endif
