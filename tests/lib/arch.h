/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The tests' list of system registers and their fields, for C and assembly.
 * It is written from the architecture and takes nothing from the emulator's
 * headers, so that a slip there cannot cancel out.
 *
 * Include it through the sysregs.h of qtest, of the bare-metal runtime or of
 * the oracle. Each defines SYSREG(op0, op1, CRn, CRm, op2) to give the form
 * that it needs: a name for the assembler, or a number. QEMU's tree sees only
 * tests/qtest, which therefore has a link to this file.
 */
#ifndef TESTS_ARCH_H
#define TESTS_ARCH_H

#define BITS(value, shift) ((value) * 1ul << (shift))
#ifndef BIT
#define BIT(n) BITS(1, n)
#endif

/* The assembler has no S<op0>_... name for SYS, or for a computed encoding. */
#ifdef SYSREG_IS_NUMBER
#define BRB_IALL            SYSREG(1, 1, 7, 2, 4)
#define BRB_INJ             SYSREG(1, 1, 7, 2, 5)
#define BRBINF_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4)
#define BRBSRC_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4 + 1)
#define BRBTGT_EL1(n)       SYSREG(2, 1, 8, (n) % 16, (n) / 16 * 4 + 2)
#define PMCEID_EL0(n)       SYSREG(3, 3, 9, 12, 6 + (n))
#define PMEVCNTR_EL0(n)     SYSREG(3, 3, 14, 8 + (n) / 8, (n) % 8)
#define PMEVTYPER_EL0(n)    SYSREG(3, 3, 14, 12 + (n) / 8, (n) % 8)
#define TRCIDR(n)           SYSREG(2, 1, 0, ((n) + 8) % 16, 7 - (n) / 8)
#define TRCSEQEVR(n)        SYSREG(2, 1, 0, n, 4)
#define TRCCNTRLDVR(n)      SYSREG(2, 1, 0, n, 5)
#define TRCCNTCTLR(n)       SYSREG(2, 1, 0, 4 + (n), 5)
#define TRCCNTVR(n)         SYSREG(2, 1, 0, 8 + (n), 5)
#define TRCRSCTLR(n)        SYSREG(2, 1, 1, (n) % 16, (n) / 16)
#define TRCACVR(n)          SYSREG(2, 1, 2, (n) % 8 * 2, (n) / 8)
#define TRCACATR(n)         SYSREG(2, 1, 2, (n) % 8 * 2, 2 + (n) / 8)
#endif

/* BRBE */
#define BRBCR_EL1       SYSREG(2, 1, 9, 0, 0)
#define BRBFCR_EL1      SYSREG(2, 1, 9, 0, 1)
#define BRBTS_EL1       SYSREG(2, 1, 9, 0, 2)
#define BRBINFINJ_EL1   SYSREG(2, 1, 9, 1, 0)
#define BRBSRCINJ_EL1   SYSREG(2, 1, 9, 1, 1)
#define BRBTGTINJ_EL1   SYSREG(2, 1, 9, 1, 2)
#define BRBIDR0_EL1     SYSREG(2, 1, 9, 2, 0)
#define BRBCR_EL2       SYSREG(2, 4, 9, 0, 0)
#define BRBCR_EL12      SYSREG(2, 5, 9, 0, 0)

#define BRBCR_E0BRE     BIT(0)      /* E0HBRE in BRBCR_EL2 */
#define BRBCR_EXBRE     BIT(1)      /* E1BRE or E2BRE */
#define BRBCR_ENABLES   (BRBCR_E0BRE | BRBCR_EXBRE)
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
#define BRBFCR_BANK_SHIFT 28
#define BRBFCR_BANK(n)  BITS(n, BRBFCR_BANK_SHIFT)
#define BRBE_BANK_SIZE  32

#define BRBINF_TARGET   BIT(0)      /* the two bits of VALID */
#define BRBINF_SOURCE   BIT(1)
#define BRBINF_VALID    (BRBINF_TARGET | BRBINF_SOURCE)
#define BRBINF_MPRED    BIT(5)
#define BRBINF_EL_SHIFT 6
#define BRBINF_TYPE_SHIFT 8
#define BRBINF_CC_SHIFT 32
#define BRBINF_CCU      BIT(46)

/* SPE */
#define PMSCR_EL1       SYSREG(3, 0, 9, 9, 0)
#define PMSNEVFR_EL1    SYSREG(3, 0, 9, 9, 1)
#define PMSICR_EL1      SYSREG(3, 0, 9, 9, 2)
#define PMSIRR_EL1      SYSREG(3, 0, 9, 9, 3)
#define PMSFCR_EL1      SYSREG(3, 0, 9, 9, 4)
#define PMSEVFR_EL1     SYSREG(3, 0, 9, 9, 5)
#define PMSLATFR_EL1    SYSREG(3, 0, 9, 9, 6)
#define PMSIDR_EL1      SYSREG(3, 0, 9, 9, 7)
#define PMBLIMITR_EL1   SYSREG(3, 0, 9, 10, 0)
#define PMBPTR_EL1      SYSREG(3, 0, 9, 10, 1)
#define PMBSR_EL1       SYSREG(3, 0, 9, 10, 3)
#define PMSDSFR_EL1     SYSREG(3, 0, 9, 10, 4)
#define PMBIDR_EL1      SYSREG(3, 0, 9, 10, 7)
#define PMSCR_EL2       SYSREG(3, 4, 9, 9, 0)
#define PMSCR_EL12      SYSREG(3, 5, 9, 9, 0)

#define PMSCR_E0SPE     BIT(0)      /* E0HSPE in PMSCR_EL2 */
#define PMSCR_EXSPE     BIT(1)      /* E1SPE or E2SPE */
#define PMSCR_CX        BIT(3)
#define PMSCR_PA        BIT(4)
#define PMSCR_TS        BIT(5)
#define PMSCR_PCT(n)    BITS(n, 6)
#define PMSIRR_RND      BIT(0)

#define PMSFCR_FE       BIT(0)
#define PMSFCR_FT       BIT(1)
#define PMSFCR_FL       BIT(2)
#define PMSFCR_FNE      BIT(3)
#define PMSFCR_FDS      BIT(4)
#define PMSFCR_B        BIT(16)
#define PMSFCR_LD       BIT(17)
#define PMSFCR_ST       BIT(18)
#define PMSFCR_FP       BIT(19)
#define PMSFCR_SIMD     BIT(20)
#define PMSFCR_MASKED(types) BITS(types, 32)

#define PMBLIMITR_E         BIT(0)
#define PMBLIMITR_DISCARD   BITS(2, 1)
#define PMBLIMITR_PMFZ      BIT(5)
#define PMBSR_S         BIT(17)
#define PMBSR_EA        BIT(18)
#define PMBSR_DL        BIT(19)
#define PMBSR_EC(n)     BITS(n, 26)
#define PMBIDR_P        BIT(4)

/* Trace. The assembler has names for the numbered registers. */
#define TRCPRGCTLR      SYSREG(2, 1, 0, 1, 0)
#define TRCSTATR        SYSREG(2, 1, 0, 3, 0)
#define TRCCONFIGR      SYSREG(2, 1, 0, 4, 0)
#define TRCAUXCTLR      SYSREG(2, 1, 0, 6, 0)
#define TRCEVENTCTL0R   SYSREG(2, 1, 0, 8, 0)
#define TRCEVENTCTL1R   SYSREG(2, 1, 0, 9, 0)
#define TRCRSR          SYSREG(2, 1, 0, 10, 0)
#define TRCTSCTLR       SYSREG(2, 1, 0, 12, 0)
#define TRCSYNCPR       SYSREG(2, 1, 0, 13, 0)
#define TRCCCCTLR       SYSREG(2, 1, 0, 14, 0)
#define TRCBBCTLR       SYSREG(2, 1, 0, 15, 0)
#define TRCTRACEIDR     SYSREG(2, 1, 0, 0, 1)
#define TRCVICTLR       SYSREG(2, 1, 0, 0, 2)
#define TRCVIIECTLR     SYSREG(2, 1, 0, 1, 2)
#define TRCVISSCTLR     SYSREG(2, 1, 0, 2, 2)
#define TRCSEQRSTEVR    SYSREG(2, 1, 0, 6, 4)
#define TRCSEQSTR       SYSREG(2, 1, 0, 7, 4)
#define TRCIMSPEC0      SYSREG(2, 1, 0, 0, 7)
#define TRCOSLSR        SYSREG(2, 1, 1, 1, 4)
#define TRCCIDCVR0      SYSREG(2, 1, 3, 0, 0)
#define TRCVMIDCVR0     SYSREG(2, 1, 3, 0, 1)
#define TRCCIDCCTLR0    SYSREG(2, 1, 3, 0, 2)
#define TRCVMIDCCTLR0   SYSREG(2, 1, 3, 2, 2)
#define TRCDEVID        SYSREG(2, 1, 7, 2, 7)
#define TRCCLAIMSET     SYSREG(2, 1, 7, 8, 6)
#define TRCCLAIMCLR     SYSREG(2, 1, 7, 9, 6)
#define TRCAUTHSTATUS   SYSREG(2, 1, 7, 14, 6)
#define TRCDEVARCH      SYSREG(2, 1, 7, 15, 6)
#define TRCIDR0         SYSREG(2, 1, 0, 8, 7)
#define TRCIDR1         SYSREG(2, 1, 0, 9, 7)
#define TRCIDR2         SYSREG(2, 1, 0, 10, 7)
#define TRCIDR3         SYSREG(2, 1, 0, 11, 7)
#define TRCIDR4         SYSREG(2, 1, 0, 12, 7)
#define TRCIDR5         SYSREG(2, 1, 0, 13, 7)
#define TRCIDR8         SYSREG(2, 1, 0, 0, 6)
#define TRFCR_EL1       SYSREG(3, 0, 1, 2, 1)
#define TRFCR_EL2       SYSREG(3, 4, 1, 2, 1)
#define TRFCR_EL12      SYSREG(3, 5, 1, 2, 1)
#define TRBLIMITR_EL1   SYSREG(3, 0, 9, 11, 0)
#define TRBPTR_EL1      SYSREG(3, 0, 9, 11, 1)
#define TRBBASER_EL1    SYSREG(3, 0, 9, 11, 2)
#define TRBSR_EL1       SYSREG(3, 0, 9, 11, 3)
#define TRBMAR_EL1      SYSREG(3, 0, 9, 11, 4)
#define TRBTRG_EL1      SYSREG(3, 0, 9, 11, 6)
#define TRBIDR_EL1      SYSREG(3, 0, 9, 11, 7)

#define TRCCONFIGR_BB   BIT(3)
#define TRCCONFIGR_CCI  BIT(4)
#define TRCCONFIGR_CID  BIT(6)
#define TRCCONFIGR_VMID BIT(7)
#define TRCCONFIGR_TS   BIT(11)
#define TRCRSR_TA       BIT(12)
#define TRCBBCTLR_INCLUDE   BIT(8)
#define TRCVICTLR_SSSTATUS  BIT(9)
#define TRCVICTLR_TRCERR    BIT(11)
#define TRCVICTLR_EXLEVEL_SHIFT 16
#define TRCACATR_CID        BIT(2)
#define TRCACATR_VMID       BIT(3)
#define TRCACATR_EXLEVEL_SHIFT 8
#define TRCCNTCTLR_RLDSELF  BIT(16)
#define TRCCNTCTLR_CNTCHAIN BIT(17)
#define TRCRSCTLR_GROUP(n)  BITS(n, 16)
#define TRCRSCTLR_INV       BIT(20)
#define TRCRSCTLR_PAIRINV   BIT(21)
#define GROUP_COUNTERS      2   /* and from bit 4, the sequencer's states */
#define GROUP_ADDRESSES     4
#define GROUP_RANGES        5
#define GROUP_CID           6
#define GROUP_VMID          7
#define SELECTOR_TRUE       1
#define SELECTOR_PAIR(n)    (BIT(7) | (n))
#define TRFCR_E0TRE     BIT(0)
#define TRFCR_EXTRE     BIT(1)
#define TRFCR_CX        BIT(3)
#define TRFCR_TS(n)     BITS(n, 5)
#define TRBLIMITR_E     BIT(0)
#define TRBLIMITR_FM(n) BITS(n, 1)
#define TRBLIMITR_TM(n) BITS(n, 3)
#define TRBLIMITR_NVM   BIT(5)
#define TRB_STOP        0       /* for FM and TM */
#define TRB_INTERRUPT   1
#define TRB_CARRY_ON    3
#define TRBSR_S         BIT(17)
#define TRBSR_WRAP      BIT(20)
#define TRBSR_TRG       BIT(21)
#define TRBSR_IRQ       BIT(22)
#define TRBSR_EC(n)     BITS(n, 26)
#define TRBIDR_P        BIT(4)
#define CPACR_TTA       BIT(28) /* also in CPTR_EL2, with HCR_EL2.E2H */
#define CPTR_TTA        BIT(20)

/* The PMU */
#define PMINTENSET_EL1  SYSREG(3, 0, 9, 14, 1)
#define PMINTENCLR_EL1  SYSREG(3, 0, 9, 14, 2)
#define PMUACR_EL1      SYSREG(3, 0, 9, 14, 4)
#define PMMIR_EL1       SYSREG(3, 0, 9, 14, 6)
#define PMICNTR_EL0     SYSREG(3, 3, 9, 4, 0)
#define PMICFILTR_EL0   SYSREG(3, 3, 9, 6, 0)
#define PMCR_EL0        SYSREG(3, 3, 9, 12, 0)
#define PMCNTENSET_EL0  SYSREG(3, 3, 9, 12, 1)
#define PMCNTENCLR_EL0  SYSREG(3, 3, 9, 12, 2)
#define PMOVSCLR_EL0    SYSREG(3, 3, 9, 12, 3)
#define PMSWINC_EL0     SYSREG(3, 3, 9, 12, 4)
#define PMSELR_EL0      SYSREG(3, 3, 9, 12, 5)
#define PMCCNTR_EL0     SYSREG(3, 3, 9, 13, 0)
#define PMXEVTYPER_EL0  SYSREG(3, 3, 9, 13, 1)
#define PMXEVCNTR_EL0   SYSREG(3, 3, 9, 13, 2)
#define PMZR_EL0        SYSREG(3, 3, 9, 13, 4)
#define PMUSERENR_EL0   SYSREG(3, 3, 9, 14, 0)
#define PMOVSSET_EL0    SYSREG(3, 3, 9, 14, 3)
#define PMCCFILTR_EL0   SYSREG(3, 3, 14, 15, 7)

#define PMCR_E          BIT(0)
#define PMCR_P          BIT(1)
#define PMCR_C          BIT(2)
#define PMCR_D          BIT(3)
#define PMCR_DP         BIT(5)
#define PMCR_LC         BIT(6)
#define PMCR_LP         BIT(7)
#define PMCR_FZO        BIT(9)
#define PMCR_FZS        BIT(32)

/* In PMCNTENSET_EL0, PMOVSSET_EL0 and the other masks of counters */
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
#define PMUSERENR_TID   BIT(6)

/* Identification */
#define ID_DFR0_EL1     SYSREG(3, 0, 0, 1, 2)
#define ID_AA64PFR0_EL1 SYSREG(3, 0, 0, 4, 0)
#define ID_AA64PFR1_EL1 SYSREG(3, 0, 0, 4, 1)
#define ID_AA64DFR0_EL1 SYSREG(3, 0, 0, 5, 0)
#define ID_AA64DFR1_EL1 SYSREG(3, 0, 0, 5, 1)
#define ID_AA64MMFR0_EL1 SYSREG(3, 0, 0, 7, 0)

/* Fine-grained traps */
#define HFGRTR_EL2      SYSREG(3, 4, 1, 1, 4)
#define HFGWTR_EL2      SYSREG(3, 4, 1, 1, 5)
#define HFGITR_EL2      SYSREG(3, 4, 1, 1, 6)
#define HDFGRTR2_EL2    SYSREG(3, 4, 3, 1, 0)
#define HDFGWTR2_EL2    SYSREG(3, 4, 3, 1, 1)
#define HFGRTR2_EL2     SYSREG(3, 4, 3, 1, 2)
#define HFGWTR2_EL2     SYSREG(3, 4, 3, 1, 3)
#define HDFGRTR_EL2     SYSREG(3, 4, 3, 1, 4)
#define HDFGWTR_EL2     SYSREG(3, 4, 3, 1, 5)
#define HFGITR2_EL2     SYSREG(3, 4, 3, 1, 7)

#define FGT2_PMICNTR    BIT(2)
#define FGT2_PMICFILTR  BIT(3)
#define FGT2_PMUACR     BIT(4)
#define FGT2_PMZR       BIT(21)

/* Other controls */
#define TTBR0_EL1       SYSREG(3, 0, 2, 0, 0)
#define TTBR1_EL1       SYSREG(3, 0, 2, 0, 1)
#define TCR2_EL1        SYSREG(3, 0, 2, 0, 3)
#define GCSCR_EL1       SYSREG(3, 0, 2, 5, 0)
#define GCSCRE0_EL1     SYSREG(3, 0, 2, 5, 2)
#define SPSR_EL1        SYSREG(3, 0, 4, 0, 0)
#define PIRE0_EL1       SYSREG(3, 0, 10, 2, 2)
#define PIR_EL1         SYSREG(3, 0, 10, 2, 3)
#define VBAR_EL1        SYSREG(3, 0, 12, 0, 0)
#define CPACR_EL1       SYSREG(3, 0, 1, 0, 2)
#define CPTR_EL2        SYSREG(3, 4, 1, 1, 2)
#define CPTR_EL3        SYSREG(3, 6, 1, 1, 2)
#define OSLAR_EL1       SYSREG(2, 0, 1, 0, 4)
#define CONTEXTIDR_EL1  SYSREG(3, 0, 13, 0, 1)
#define GCSPR_EL0       SYSREG(3, 3, 2, 5, 1)
#define HCR_EL2         SYSREG(3, 4, 1, 1, 0)
#define MDCR_EL2        SYSREG(3, 4, 1, 1, 1)
#define HCRX_EL2        SYSREG(3, 4, 1, 2, 2)
#define TTBR0_EL2       SYSREG(3, 4, 2, 0, 0)
#define VNCR_EL2        SYSREG(3, 4, 2, 2, 0)
#define SPSR_EL2        SYSREG(3, 4, 4, 0, 0)
#define VBAR_EL2        SYSREG(3, 4, 12, 0, 0)
#define CONTEXTIDR_EL2  SYSREG(3, 4, 13, 0, 1)
#define CNTPOFF_EL2     SYSREG(3, 4, 14, 0, 6)
#define TTBR1_EL12      SYSREG(3, 5, 2, 0, 1)
#define CONTEXTIDR_EL12 SYSREG(3, 5, 13, 0, 1)
#define SCR_EL3         SYSREG(3, 6, 1, 1, 0)
#define MDCR_EL3        SYSREG(3, 6, 1, 3, 1)
#define GPTBR_EL3       SYSREG(3, 6, 2, 1, 4)
#define GPCCR_EL3       SYSREG(3, 6, 2, 1, 6)
#define SPSR_EL3        SYSREG(3, 6, 4, 0, 0)
#define VBAR_EL3        SYSREG(3, 6, 12, 0, 0)

/* In both MDCR_EL2 and MDCR_EL3 */
#define MDCR_TPM        BIT(6)
#define MDCR_TDA        BIT(9)
#define MDCR_TTRF       BIT(19)

/* In MDCR_EL2 */
#define MDCR_HPMN_MASK  0x1f
#define MDCR_HPME       BIT(7)
#define MDCR_TDE        BIT(8)
#define MDCR_E2PB(n)    BITS(n, 12)
#define MDCR_TPMS       BIT(14)
#define MDCR_HPMD       BIT(17)
#define MDCR_HCCD       BIT(23)
#define MDCR_E2TB(n)    BITS(n, 24)
#define MDCR_HLP        BIT(26)
#define MDCR_HPMFZO     BIT(29)
#define MDCR_HPMFZS     BIT(36)

/* In MDCR_EL3 */
#define MDCR_RLTE       BIT(0)
#define MDCR_ENPM2      BIT(7)
#define MDCR_NSPBE      BIT(11)
#define MDCR_NSPB(n)    BITS(n, 12)
#define MDCR_SPME       BIT(17)
#define MDCR_STE        BIT(18)
#define MDCR_SCCD       BIT(23)
#define MDCR_NSTB(n)    BITS(n, 24)
#define MDCR_NSTBE      BIT(26)
#define MDCR_SBRBE(n)   BITS(n, 32)
#define MDCR_MCCD       BIT(34)
#define MDCR_MPMX       BIT(35)
#define MDCR_ENPMSN     BIT(36)
#define MDCR_E3BREW     BIT(37)
#define MDCR_E3BREC     BIT(38)
#define MDCR_ENPMS3     BIT(42)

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

/* ESR_ELx.EC */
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
