/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Encodings and fields, written from the architecture. The tests take none
 * from QEMU's headers, so that a slip there cannot cancel out.
 */
#ifndef BRBE_QTEST_SYSREGS_H
#define BRBE_QTEST_SYSREGS_H

#include "qemu/bitops.h"

/* A register or system instruction, as bits 20:5 of its instruction. */
#define SYSREG(op0, op1, crn, crm, op2) \
    ((op0) << 19 | (op1) << 16 | (crn) << 12 | (crm) << 8 | (op2) << 5)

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

#define ESR_UNDEFINED       0x02000000
#define ESR_SYSREG_TRAP     0x62000000
#define ESR_CP15_TRAP       0x0e000000
#define ESR_BKPT            0xe2000000
#define ESR_BRK             0xf2000000
#define ESR_CLASS_MASK      0xfe000000

#define BRBCR_EL1           SYSREG(2, 1, 9, 0, 0)
#define BRBCR_EL12          SYSREG(2, 5, 9, 0, 0)
#define BRBCR_EL2           SYSREG(2, 4, 9, 0, 0)
#define BRBFCR_EL1          SYSREG(2, 1, 9, 0, 1)
#define BRBTS_EL1           SYSREG(2, 1, 9, 0, 2)
#define BRBINFINJ_EL1       SYSREG(2, 1, 9, 1, 0)
#define BRBSRCINJ_EL1       SYSREG(2, 1, 9, 1, 1)
#define BRBTGTINJ_EL1       SYSREG(2, 1, 9, 1, 2)
#define BRBIDR0_EL1         SYSREG(2, 1, 9, 2, 0)
#define BRBINF_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4)
#define BRBSRC_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4 + 1)
#define BRBTGT_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4 + 2)
#define BRB_IALL            SYSREG(1, 1, 7, 2, 4)
#define BRB_INJ             SYSREG(1, 1, 7, 2, 5)

#define BRBCR_ENABLES       3
#define BRBE_BANK_SIZE      32
#define BRBFCR_BANK_SHIFT   28
#define BRBINF_VALID        3

#define PMSCR_EL1           SYSREG(3, 0, 9, 9, 0)
#define PMSCR_EL12          SYSREG(3, 5, 9, 9, 0)
#define PMSCR_EL2           SYSREG(3, 4, 9, 9, 0)
#define PMSNEVFR_EL1        SYSREG(3, 0, 9, 9, 1)
#define PMSICR_EL1          SYSREG(3, 0, 9, 9, 2)
#define PMSIRR_EL1          SYSREG(3, 0, 9, 9, 3)
#define PMSFCR_EL1          SYSREG(3, 0, 9, 9, 4)
#define PMSEVFR_EL1         SYSREG(3, 0, 9, 9, 5)
#define PMSLATFR_EL1        SYSREG(3, 0, 9, 9, 6)
#define PMSIDR_EL1          SYSREG(3, 0, 9, 9, 7)
#define PMBLIMITR_EL1       SYSREG(3, 0, 9, 10, 0)
#define PMBPTR_EL1          SYSREG(3, 0, 9, 10, 1)
#define PMBSR_EL1           SYSREG(3, 0, 9, 10, 3)
#define PMBIDR_EL1          SYSREG(3, 0, 9, 10, 7)

#define PMBLIMITR_E         BIT_ULL(0)
#define PMBLIMITR_PMFZ      BIT_ULL(5)
#define PMBSR_S             BIT_ULL(17)
#define PMBIDR_P            BIT_ULL(4)

#define PMCR_EL0            SYSREG(3, 3, 9, 12, 0)
#define PMCR_E              BIT_ULL(0)
#define PMCR_D              BIT_ULL(3)
#define PMCR_LC             BIT_ULL(6)
#define PMCR_LP             BIT_ULL(7)
#define PMCR_FZO            BIT_ULL(9)
#define PMCR_FZS            BIT_ULL(32)
#define PMCNTENSET_EL0      SYSREG(3, 3, 9, 12, 1)
#define PMOVSSET_EL0        SYSREG(3, 3, 9, 14, 3)
#define PMINTENSET_EL1      SYSREG(3, 0, 9, 14, 1)
#define PMSWINC_EL0         SYSREG(3, 3, 9, 12, 4)
#define PMSELR_EL0          SYSREG(3, 3, 9, 12, 5)
#define PMCEID_EL0(n)       SYSREG(3, 3, 9, 12, 6 + (n))
#define PMMIR_EL1           SYSREG(3, 0, 9, 14, 6)
#define PMICNTR_EL0         SYSREG(3, 3, 9, 4, 0)
#define PMICFILTR_EL0       SYSREG(3, 3, 9, 6, 0)
#define PMUACR_EL1          SYSREG(3, 0, 9, 14, 4)
#define PMZR_EL0            SYSREG(3, 3, 9, 13, 4)
#define PMCCNTR_EL0         SYSREG(3, 3, 9, 13, 0)
#define PMXEVTYPER_EL0      SYSREG(3, 3, 9, 13, 1)
#define PMXEVCNTR_EL0       SYSREG(3, 3, 9, 13, 2)
#define PMEVCNTR_EL0(n)     SYSREG(3, 3, 14, 8 + (n) / 8, (n) % 8)
#define PMEVTYPER_EL0(n)    SYSREG(3, 3, 14, 12 + (n) / 8, (n) % 8)

#define PMUSERENR_EL0       SYSREG(3, 3, 9, 14, 0)
#define PMUSERENR_EN        BIT_ULL(0)
#define PMUSERENR_SW        BIT_ULL(1)
#define PMUSERENR_CR        BIT_ULL(2)
#define PMUSERENR_ER        BIT_ULL(3)
#define PMUSERENR_UEN       BIT_ULL(4)
#define PMUSERENR_TID       BIT_ULL(6)

#define ID_DFR0_EL1         SYSREG(3, 0, 0, 1, 2)
#define ID_AA64PFR0_EL1     SYSREG(3, 0, 0, 4, 0)
#define ID_AA64PFR1_EL1     SYSREG(3, 0, 0, 4, 1)
#define ID_AA64DFR1_EL1     SYSREG(3, 0, 0, 5, 1)
#define ID_AA64MMFR0_EL1    SYSREG(3, 0, 0, 7, 0)
#define ID_AA64DFR0_EL1     SYSREG(3, 0, 0, 5, 0)
#define VNCR_EL2            SYSREG(3, 4, 2, 2, 0)
#define HFGITR_EL2          SYSREG(3, 4, 1, 1, 6)
#define HDFGRTR_EL2         SYSREG(3, 4, 3, 1, 4)
#define HDFGWTR_EL2         SYSREG(3, 4, 3, 1, 5)
#define HDFGRTR2_EL2        SYSREG(3, 4, 3, 1, 0)
#define HDFGWTR2_EL2        SYSREG(3, 4, 3, 1, 1)
#define HFGRTR2_EL2         SYSREG(3, 4, 3, 1, 2)
#define HFGWTR2_EL2         SYSREG(3, 4, 3, 1, 3)
#define HFGITR2_EL2         SYSREG(3, 4, 3, 1, 7)

#define HCR_EL2             SYSREG(3, 4, 1, 1, 0)
#define HCR_TGE             BIT_ULL(27)
#define HCR_RW              BIT_ULL(31)
#define HCR_E2H             BIT_ULL(34)
#define HCR_NV              BIT_ULL(42)
#define HCR_NV1             BIT_ULL(43)
#define HCR_NV2             BIT_ULL(45)

#define SCR_EL3             SYSREG(3, 6, 1, 1, 0)
#define SCR_NS              BIT_ULL(0)
#define SCR_RW              BIT_ULL(10)
#define SCR_EEL2            BIT_ULL(18)
#define SCR_FGTEN           BIT_ULL(27)
#define SCR_FGTEN2          BIT_ULL(59)
#define SCR_NSE             BIT_ULL(62)

#define MDCR_EL2            SYSREG(3, 4, 1, 1, 1)
#define MDCR_EL3            SYSREG(3, 6, 1, 3, 1)
#define MDCR_TPM            BIT_ULL(6)
#define MDCR_TDA            BIT_ULL(9)
#define MDCR2_HPME          BIT_ULL(7)
#define MDCR2_E2PB0         BIT_ULL(12)
#define MDCR2_E2PB1         BIT_ULL(13)
#define MDCR2_E2PB          (MDCR2_E2PB0 | MDCR2_E2PB1)
#define MDCR2_TPMS          BIT_ULL(14)
#define MDCR2_HPMFZS        BIT_ULL(36)
#define MDCR3_ENPM2         BIT_ULL(7)
#define MDCR3_NSPBE         BIT_ULL(11)
#define MDCR3_NSPB0         BIT_ULL(12)
#define MDCR3_NSPB1         BIT_ULL(13)
#define MDCR3_SBRBE0        BIT_ULL(32)
#define MDCR3_SBRBE1        BIT_ULL(33)
#define MDCR3_ENPMSN        BIT_ULL(36)

#endif
