/*
 * The fields of A64's system instructions
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ISA_SYSTEM_H
#define TARGET_ARM_BRBE_ISA_SYSTEM_H

#include "hw/core/registerfields.h"

FIELD(SYSTEM, OP2, 5, 3)
FIELD(SYSTEM, CRM, 8, 4)
FIELD(SYSTEM, CRN, 12, 4)
FIELD(SYSTEM, OP1, 16, 3)
FIELD(SYSTEM, ENCODING, 5, 16)

/*
 * Whether @insn is an MSR that may change a translation regime: a write to
 * SCTLR, HCR, SCR, MDCR, TTBR, TCR, VTTBR, VTCR or a neighbouring encoding.
 */
static inline bool may_change_regime(uint32_t insn)
{
    unsigned crn = FIELD_EX32(insn, SYSTEM, CRN);
    unsigned crm = FIELD_EX32(insn, SYSTEM, CRM);

    return (insn & 0xfff80000) == 0xd5180000 &&
           ((crn == 1 && crm <= 3) ||
            (crn == 2 && crm <= (FIELD_EX32(insn, SYSTEM, OP1) == 4)));
}

#endif
