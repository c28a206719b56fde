/* SPDX-License-Identifier: GPL-2.0-or-later */
/* System registers by encoding, and their fields, for C and assembly. */
#ifndef SYSREGS_H
#define SYSREGS_H

#define BITS(value, shift) ((value) * 1ul << (shift))
#define BIT(n) BITS(1, n)

#define BRBCR_EL1       S2_1_C9_C0_0
#define BRBCR_EL12      S2_5_C9_C0_0
#define BRBCR_EL2       S2_4_C9_C0_0
#define BRBFCR_EL1      S2_1_C9_C0_1
#define BRBTS_EL1       S2_1_C9_C0_2
#define BRBINFINJ_EL1   S2_1_C9_C1_0
#define BRBSRCINJ_EL1   S2_1_C9_C1_1
#define BRBTGTINJ_EL1   S2_1_C9_C1_2
#define BRBIDR0_EL1     S2_1_C9_C2_0
#define HFGRTR_EL2      S3_4_C1_C1_4
#define HFGWTR_EL2      S3_4_C1_C1_5
#define HFGITR_EL2      S3_4_C1_C1_6
#define HDFGRTR_EL2     S3_4_C3_C1_4
#define HDFGWTR_EL2     S3_4_C3_C1_5
#define HDFGRTR2_EL2    S3_4_C3_C1_0
#define HDFGWTR2_EL2    S3_4_C3_C1_1
#define HFGITR2_EL2     S3_4_C3_C1_7
#define PMICNTR_EL0     S3_3_C9_C4_0
#define PMICFILTR_EL0   S3_3_C9_C6_0
#define PMUACR_EL1      S3_0_C9_C14_4
#define PMZR_EL0        S3_3_C9_C13_4
#define HCRX_EL2        S3_4_C1_C2_2
#define CNTPOFF_EL2     S3_4_C14_C0_6
#define GCSCR_EL1       S3_0_C2_C5_0
#define GCSCRE0_EL1     S3_0_C2_C5_2
#define GCSPR_EL0       S3_3_C2_C5_1
#define VNCR_EL2        S3_4_C2_C2_0
#define TCR2_EL1        S3_0_C2_C0_3
#define PIRE0_EL1       S3_0_C10_C2_2
#define PIR_EL1         S3_0_C10_C2_3
#define GPTBR_EL3       S3_6_C2_C1_4
#define GPCCR_EL3       S3_6_C2_C1_6

#define BRBCR_E0BRE     BIT(0)      /* E0HBRE in BRBCR_EL2 */
#define BRBCR_EXBRE     BIT(1)      /* E1BRE or E2BRE */
#define BRBCR_CC        BIT(3)
#define BRBCR_MPRED     BIT(4)
#define BRBCR_TS(n)     BITS(n, 5)
#define BRBCR_FZP       BIT(8)
#define BRBCR_ERTN      BIT(22)
#define BRBCR_EXCEPTION BIT(23)

#define BRBFCR_PAUSED   BIT(7)
#define BRBFCR_ENI      BIT(16)
#define BRBFCR_DIRECT   BIT(17)
#define BRBFCR_INDIRECT BIT(18)
#define BRBFCR_RTN      BIT(19)
#define BRBFCR_INDCALL  BIT(20)
#define BRBFCR_DIRCALL  BIT(21)
#define BRBFCR_CONDDIR  BIT(22)
#define BRBFCR_ALL      BITS(0x3f, 17)
#define BRBFCR_BANK(n)  BITS(n, 28)

#define PMCR_E          BIT(0)
#define PMCR_P          BIT(1)
#define PMCR_C          BIT(2)
#define PMCR_D          BIT(3)
#define PMCR_DP         BIT(5)
#define PMCR_LC         BIT(6)
#define PMCR_LP         BIT(7)
#define PMCR_FZO        BIT(9)
#define PMU_CYCLE_BIT   BIT(31)
#define PMU_INSN_BIT    BIT(32)

#define PMEVTYPER_RLH   BIT(20)
#define PMEVTYPER_RLU   BIT(21)
#define PMEVTYPER_RLK   BIT(22)
#define PMEVTYPER_SH    BIT(24)
#define PMEVTYPER_M     BIT(26)
#define PMEVTYPER_NSH   BIT(27)
#define PMEVTYPER_NSU   BIT(28)
#define PMEVTYPER_NSK   BIT(29)
#define PMEVTYPER_U     BIT(30)
#define PMEVTYPER_P     BIT(31)

#define PMUSERENR_EN    BIT(0)
#define PMUSERENR_SW    BIT(1)
#define PMUSERENR_CR    BIT(2)
#define PMUSERENR_ER    BIT(3)
#define PMUSERENR_UEN   BIT(4)
#define PMUSERENR_IR    BIT(5)

#define MDCR_HPMN_MASK  0x1f
#define MDCR_TPM        BIT(6)
#define MDCR_HPME       BIT(7)
#define MDCR_TDE        BIT(8)
#define MDCR_HPMD       BIT(17)     /* EL2 */
#define MDCR_HCCD       BIT(23)
#define MDCR_HLP        BIT(26)
#define MDCR_HPMFZO     BIT(29)
#define MDCR_SPME       BIT(17)     /* EL3 */
#define MDCR_SCCD       BIT(23)
#define MDCR_ENPM2      BIT(7)
#define MDCR_MCCD       BIT(34)
#define MDCR_MPMX       BIT(35)
#define MDCR_SBRBE(n)   BITS(n, 32)
#define MDCR_E3BREW     BIT(37)
#define MDCR_E3BREC     BIT(38)

#define FGT2_PMICNTR    BIT(2)
#define FGT2_PMICFILTR  BIT(3)
#define FGT2_PMUACR     BIT(4)
#define FGT2_PMZR       BIT(21)

#define SCR_NS          BIT(0)
#define SCR_IRQ         BIT(1)
#define SCR_FIQ         BIT(2)
#define SCR_RES1        BITS(3, 4)
#define SCR_HCE         BIT(8)
#define SCR_RW          BIT(10)
#define SCR_APK         BIT(16)
#define SCR_API         BIT(17)
#define SCR_EEL2        BIT(18)
#define SCR_ATA         BIT(26)
#define SCR_FGTEN       BIT(27)
#define SCR_ECVEN       BIT(28)
#define SCR_HXEN        BIT(38)
#define SCR_GCSEN       BIT(39)
#define SCR_TCR2EN      BIT(43)
#define SCR_PIEN        BIT(45)
#define SCR_GPF         BIT(48)
#define SCR_FGTEN2      BIT(59)
#define SCR_NSE         BIT(62)

#define HCR_VM          BIT(0)
#define HCR_FMO         BIT(3)
#define HCR_IMO         BIT(4)
#define HCR_AMO         BIT(5)
#define HCR_VF          BIT(6)
#define HCR_VI          BIT(7)
#define HCR_VSE         BIT(8)
#define HCR_TWI         BIT(13)
#define HCR_TID3        BIT(18)
#define HCR_TSC         BIT(19)
#define HCR_TGE         BIT(27)
#define HCR_RW          BIT(31)
#define HCR_E2H         BIT(34)
#define HCR_APK         BIT(40)
#define HCR_API         BIT(41)
#define HCR_NV          BIT(42)
#define HCR_NV1         BIT(43)
#define HCR_NV2         BIT(45)
#define HCR_ATA         BIT(56)

#define GCSCR_PCRSEL    BIT(0)
#define GCSCR_RVCHKEN   BIT(5)
#define GCSCR_EXLOCKEN  BIT(6)
#define GCSCR_PUSHMEN   BIT(8)

#define SCTLR_M         BIT(0)
#define SCTLR_A         BIT(1)
#define SCTLR_C         BIT(2)
#define SCTLR_I         BIT(12)
#define SCTLR_DZE       BIT(14)
#define SCTLR_NTWI      BIT(16)
#define SCTLR_NTWE      BIT(18)
#define SCTLR_SPAN      BIT(23)
#define SCTLR_UCI       BIT(26)
#define SCTLR_ENDA      BIT(27)
#define SCTLR_ENIB      BIT(30)
#define SCTLR_ENIA      BIT(31)
#define SCTLR_MSCEN     BIT(33)
#define SCTLR_EPAN      BIT(57)
#define SCTLR_NMI       BIT(61)

#define SPSR_AARCH32    BIT(4)
#define SPSR_THUMB      BIT(5)
#define SPSR_F          BIT(6)
#define SPSR_I          BIT(7)
#define SPSR_A          BIT(8)
#define SPSR_D          BIT(9)
#define SPSR_DAIF       BITS(0xf, 6)
#define SPSR_IL         BIT(20)
#define SPSR_SS         BIT(21)

#define EC_UNKNOWN      0x00
#define EC_WFX          0x01
#define EC_CP15         0x03
#define EC_FP           0x07
#define EC_PAC_TRAP     0x09
#define EC_BTI          0x0d
#define EC_ILLEGAL      0x0e
#define EC_SVC32        0x11
#define EC_SVC          0x15
#define EC_HVC          0x16
#define EC_SMC          0x17
#define EC_SYSREG       0x18
#define EC_SVE          0x19
#define EC_ERET         0x1a
#define EC_PAC_FAIL     0x1c
#define EC_SME          0x1d
#define EC_GPC          0x1e
#define EC_IABORT_LOWER 0x20
#define EC_IABORT       0x21
#define EC_PC_ALIGN     0x22
#define EC_DABORT_LOWER 0x24
#define EC_DABORT       0x25
#define EC_MOPS         0x27
#define EC_GCS          0x2d
#define EC_SERROR       0x2f
#define EC_BREAK_LOWER  0x30
#define EC_STEP_LOWER   0x32
#define EC_WATCH_LOWER  0x34
#define EC_BKPT         0x38
#define EC_BRK          0x3c

#endif
