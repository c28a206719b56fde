/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each reason for which Arm's text asks a driver for a barrier */
#ifndef RIGHT_DRIVERS_BARRIERS_H
#define RIGHT_DRIVERS_BARRIERS_H

/*
 * Most name what an ISB has to follow, and come from D24.1.2.2: a direct write
 * reaches an indirect read, and an indirect write reaches any read, only after
 * a context synchronisation event.
 */
enum {
    /* The writes that start a unit, before its work */
    START = 1 << 0,
    /* Work, before a read of the flags that it set */
    EVENTS = 1 << 1,
    /* A read, before one of another register */
    READ_ORDER = 1 << 2,
    /* Filters, counts and enables, before the start */
    PMU_SETUP = 1 << 3,
    /* Clearing flags and interrupt enables, before the start */
    PMU_FLAGS = 1 << 4,
    /* The stop, before a read or a new set-up */
    PMU_STOP = 1 << 5,
    /* PMSELR, before PMXEVCNTR and PMXEVTYPER */
    PMU_SELECT = 1 << 6,
    /* PMCR.P and C, and PMZR, before the counter */
    PMU_ZERO = 1 << 7,
    /* A write, before a read by another encoding */
    PMU_OTHER_NAME = 1 << 8,
    /* PMCNTENSET or CLR, before it is read or undone */
    PMU_SET_CLEAR = 1 << 9,
    /* The controls, before the start */
    BRBE_SETUP = 1 << 10,
    /* The stop, before a read, IALL or INJ (D19.4.1) */
    BRBE_STOP = 1 << 11,
    /* BANK, before a record is read (I_PPBZP) */
    BRBE_BANK = 1 << 12,
    /* BRB IALL or INJ, before a record is read */
    BRBE_CHANGE = 1 << 13,
    /* The controls, before the start (I_NDWCG) */
    SPE_SETUP = 1 << 14,
    /* The stop, before PSB CSYNC (I_MLGHW) */
    SPE_STOP = 1 << 15,
    /* The PSB CSYNC itself (R_TRDTK) */
    SPE_PSB = 1 << 16,
    /* The DSB after PSB CSYNC, for records and faults */
    SPE_DSB = 1 << 17,
    /* PSB CSYNC and DSB, before PMBPTR or PMBSR is read */
    SPE_DRAIN = 1 << 18,
    /* The buffer's disable, before a new set-up */
    SPE_DISABLE = 1 << 19,
};

/* A set of those bits */
typedef unsigned Barriers;

#endif
