/* SPDX-License-Identifier: GPL-2.0-or-later */
/* SPE's registers and record fields, for C and assembly. */
#ifndef SPE_REGISTERS_H
#define SPE_REGISTERS_H

#define PMSCR_EL1       S3_0_C9_C9_0
#define PMSCR_EL12      S3_5_C9_C9_0
#define PMSCR_EL2       S3_4_C9_C9_0
#define PMSNEVFR_EL1    S3_0_C9_C9_1
#define PMSICR_EL1      S3_0_C9_C9_2
#define PMSIRR_EL1      S3_0_C9_C9_3
#define PMSFCR_EL1      S3_0_C9_C9_4
#define PMSEVFR_EL1     S3_0_C9_C9_5
#define PMSLATFR_EL1    S3_0_C9_C9_6
#define PMSIDR_EL1      S3_0_C9_C9_7
#define PMBLIMITR_EL1   S3_0_C9_C10_0
#define PMBPTR_EL1      S3_0_C9_C10_1
#define PMBSR_EL1       S3_0_C9_C10_3
#define PMSDSFR_EL1     S3_0_C9_C10_4
#define PMBIDR_EL1      S3_0_C9_C10_7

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

#define MDCR_E2PB(n)    BITS(n, 12)
#define MDCR_NSPB(n)    BITS(n, 12)
#define MDCR_ENPMSN     BIT(36)     /* EL3 */
#define MDCR_ENPMS3     BIT(42)     /* EL3 */
#define MDCR_TPMS       BIT(14)     /* EL2 */
#define MDCR_HPMFZS     BIT(36)     /* EL2 */
#define PMCR_FZS        BIT(32)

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
