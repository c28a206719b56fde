/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System registers as numbers, and the instructions that the stub runs. */
#ifndef BRBE_QTEST_SYSREGS_H
#define BRBE_QTEST_SYSREGS_H

#include "qemu/bitops.h"

/* A register or system instruction, as bits 20:5 of its instruction. */
#define SYSREG(op0, op1, crn, crm, op2) \
    ((op0) << 19 | (op1) << 16 | (crn) << 12 | (crm) << 8 | (op2) << 5)
#define SYSREG_IS_NUMBER

#include "arch.h"

/* These use x0, which carries a step's operand and result. */
#define INSN_MRS(reg)       (0xd5200000 | (reg))
#define INSN_MSR(reg)       (0xd5000000 | (reg))
#define INSN_SYS(op)        (INSN_MSR(op) | 31)
/* The same in A32, for a register whose AArch32 name has opc1 = 0 */
#define INSN_MCR(reg)       (0xee000f10 | ((reg) & 0xf000) << 4 | \
                             ((reg) >> 8 & 0xf) | ((reg) & 0xe0))
#define INSN_MRC(reg)       (INSN_MCR(reg) | 1 << 20)
#define INSN_LDR_X0         0xf9400000      /* ldr x0, [x0] */
#define INSN_NOP            0xd503201f
#define INSN_BRK            0xd4200000
#define INSN_BKPT           0xe1200070

/* ESR_ELx.EC and IL, for a 32-bit instruction */
#define ESR_CLASS(ec)       ((ec) * 1u << 26 | 1u << 25)
#define ESR_UNDEFINED       ESR_CLASS(EC_UNKNOWN)
#define ESR_SYSREG_TRAP     ESR_CLASS(EC_SYSREG)
#define ESR_CP15_TRAP       ESR_CLASS(EC_CP15)
#define ESR_BKPT            ESR_CLASS(EC_BKPT)
#define ESR_BRK             ESR_CLASS(EC_BRK)
#define ESR_CLASS_MASK      ESR_CLASS(0x3f)

/* The single bits of MDCR's two-bit fields */
#define MDCR_E2PB0          MDCR_E2PB(1)
#define MDCR_E2PB1          MDCR_E2PB(2)
#define MDCR_NSPB0          MDCR_NSPB(1)
#define MDCR_NSPB1          MDCR_NSPB(2)
#define MDCR_SBRBE0         MDCR_SBRBE(1)
#define MDCR_SBRBE1         MDCR_SBRBE(2)

#endif
