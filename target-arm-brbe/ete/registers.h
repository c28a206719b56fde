/*
 * The registers of the trace unit, of FEAT_TRF and of the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_REGISTERS_H
#define TARGET_ARM_BRBE_ETE_REGISTERS_H

#include "hw/core/registerfields.h"

/* What the trace unit has, as TRCIDR0, TRCIDR4 and TRCIDR5 tell */
#define ETE_ADDRESS_COMPARATORS 8
#define ETE_ADDRESS_RANGES (ETE_ADDRESS_COMPARATORS / 2)
#define ETE_COUNTERS 2
#define ETE_SELECTORS 16
#define ETE_SEQUENCER_STATES 4
#define ETE_OUTPUTS 4
#define ETE_CYCLE_COUNT_BITS 20

FIELD(TRCPRGCTLR, EN, 0, 1)
FIELD(TRCCONFIGR, BB, 3, 1)
FIELD(TRCCONFIGR, CCI, 4, 1)
FIELD(TRCCONFIGR, CID, 6, 1)
FIELD(TRCCONFIGR, VMID, 7, 1)
FIELD(TRCCONFIGR, TS, 11, 1)
FIELD(TRCRSR, EVENT, 8, 4)
FIELD(TRCRSR, TA, 12, 1)
FIELD(TRCBBCTLR, MODE, 8, 1)
FIELD(TRCVICTLR, SSSTATUS, 9, 1)
FIELD(TRCVICTLR, TRCRESET, 10, 1)
FIELD(TRCVICTLR, TRCERR, 11, 1)
FIELD(TRCVICTLR, EXLEVEL, 16, 11)
FIELD(TRCACATR, CONTEXTTYPE, 2, 2)
FIELD(TRCACATR, EXLEVEL, 8, 11)
FIELD(TRCCNTCTLR, RLDSELF, 16, 1)
FIELD(TRCCNTCTLR, CNTCHAIN, 17, 1)
FIELD(TRCRSCTLR, SELECT, 0, 16)
FIELD(TRCRSCTLR, GROUP, 16, 4)
FIELD(TRCRSCTLR, INV, 20, 1)
FIELD(TRCRSCTLR, PAIRINV, 21, 1)

/* A byte that chooses a resource event: a selector, or a pair of selectors */
FIELD(ETE_EVENT, SEL, 0, 5)
FIELD(ETE_EVENT, TYPE, 7, 1)

FIELD(TRFCR, E0TRE, 0, 1)       /* E0HTRE in TRFCR_EL2 */
FIELD(TRFCR, EXTRE, 1, 1)       /* E1TRE or E2TRE */
FIELD(TRFCR, CX, 3, 1)
FIELD(TRFCR, TS, 5, 2)

FIELD(TRBLIMITR, E, 0, 1)
FIELD(TRBLIMITR, FM, 1, 2)
FIELD(TRBLIMITR, TM, 3, 2)
FIELD(TRBLIMITR, NVM, 5, 1)
FIELD(TRBLIMITR, LIMIT, 12, 52)
FIELD(TRBSR, MSS, 0, 16)
FIELD(TRBSR, S, 17, 1)
FIELD(TRBSR, WRAP, 20, 1)
FIELD(TRBSR, TRG, 21, 1)
FIELD(TRBSR, IRQ, 22, 1)
FIELD(TRBSR, EC, 26, 6)
FIELD(TRBSR, DIRTYBIT, 37, 1)

FIELD(TRACE_MDCR, TTRF, 19, 1)  /* in both MDCR_EL2 and MDCR_EL3 */
FIELD(TRACE_MDCR, OWNER, 24, 2) /* E2TB or NSTB */
FIELD(TRACE_MDCR_EL3, RLTE, 0, 1)
FIELD(TRACE_MDCR_EL3, STE, 18, 1)
FIELD(TRACE_MDCR_EL3, NSTBE, 26, 1)

/* Streams find a word by its position, so add only at the end. */
typedef struct ETERegisters {
    uint64_t trcprgctlr, trcclaim, trcconfigr, trcrsr;
    uint64_t trceventctl0r, trceventctl1r;
    uint64_t trctsctlr, trcsyncpr, trcccctlr, trcbbctlr;
    uint64_t trcvictlr, trcviiectlr, trcvissctlr;
    uint64_t trcseqevr[ETE_SEQUENCER_STATES - 1], trcseqrstevr, trcseqstr;
    uint64_t trccntrldvr[ETE_COUNTERS], trccntctlr[ETE_COUNTERS];
    uint64_t trccntvr[ETE_COUNTERS];
    uint64_t trcrsctlr[ETE_SELECTORS];      /* the first two are constants */
    uint64_t trcacvr[ETE_ADDRESS_COMPARATORS];
    uint64_t trcacatr[ETE_ADDRESS_COMPARATORS];
    uint64_t trccidcvr, trccidcctlr, trcvmidcvr, trcvmidcctlr;
    uint64_t trfcr_el1, trfcr_el2;
    uint64_t trblimitr, trbptr, trbbaser, trbsr, trbmar, trbtrg;
    uint64_t regime;            /* see ProfileBuffer */
} ETERegisters;

#endif
