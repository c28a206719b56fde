/*
 * The stall cycles of the memory model, which match no real core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_TIMING_H
#define TARGET_ARM_BRBE_MODEL_TIMING_H

enum {
    /* By where a line comes from */
    STALL_FOR_L2 = 10,
    STALL_FOR_LAST_LEVEL = 30,
    STALL_FOR_PEER = 60,        /* also to take a line away from a peer */
    STALL_FOR_MEMORY = 150,

    /* By where a translation comes from */
    STALL_FOR_L2_TLB = 5,
    STALL_FOR_WALK = 40,

    /*
     * The stalls of a misprediction. perf's Neoverse V2 metrics count exactly
     * these numbers of cycles as bad speculation.
     */
    MISPREDICT_FRONTEND = 1,
    MISPREDICT_BACKEND = 3,

    /*
     * The issue latency that SPE gives a store, as if it waited in a buffer
     * that stalls nothing. With this latency "perf mem" keeps every store,
     * which "perf c2c" needs.
     */
    STORE_BUFFER_LATENCY = 30,
};

#endif
