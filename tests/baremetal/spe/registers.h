/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields of SPE's records, and two workloads' sizes, for C and assembly. */
#ifndef SPE_REGISTERS_H
#define SPE_REGISTERS_H

#include "sysregs.h"

/* The bits of the Events packet, and so of PMSEVFR_EL1 */
#define EVENT_EXCEPTION     BIT(0)
#define EVENT_RETIRED       BIT(1)
#define EVENT_L1D           BIT(2)
#define EVENT_L1D_REFILL    BIT(3)
#define EVENT_TLB           BIT(4)
#define EVENT_WALK          BIT(5)
#define EVENT_NOT_TAKEN     BIT(6)
#define EVENT_MISPREDICTED  BIT(7)
#define EVENT_LL            BIT(8)
#define EVENT_LL_MISS       BIT(9)
#define EVENT_PARTIAL       BIT(17)
#define EVENT_EMPTY         BIT(18)
#define EVENT_L2            BIT(19)
#define EVENT_L2_MISS       BIT(20)
#define EVENT_MODIFIED      BIT(21)
#define EVENT_SNOOPED       BIT(23)

#define CLASS_OTHER     0
#define CLASS_MEMORY    1
#define CLASS_BRANCH    2

#define MIX_LENGTH      9
#define SLED_LENGTH     1023

#endif
