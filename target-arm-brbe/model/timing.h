/*
 * The stall cycles of the memory model, which predict no real core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_TIMING_H
#define TARGET_ARM_BRBE_MODEL_TIMING_H

enum {
    /* By where a line comes from */
    STALL_FOR_L2 = 10,
    STALL_FOR_LAST_LEVEL = 30,
    STALL_FOR_PEER = 60,        /* or to take it away from one */
    STALL_FOR_MEMORY = 150,

    /* By where a translation comes from */
    STALL_FOR_L2_TLB = 5,
    STALL_FOR_WALK = 40,

    /* perf's Neoverse V2 metrics count just these as bad speculation. */
    MISPREDICT_FRONTEND = 1,
    MISPREDICT_BACKEND = 3,

    /*
     * A store waits this long to issue, in a buffer that stalls nothing. So
     * "perf mem" keeps every store, as "perf c2c" needs it to.
     */
    STORE_BUFFER_LATENCY = 30,
};

#endif
