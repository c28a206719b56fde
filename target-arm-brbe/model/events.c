/*
 * Arm's numbers for the memory model's events
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "events.h"

/*
 * Several of Arm's events share a count here: each instruction is one fetch, a
 * cycle has one slot, and a refill of one level is an access to the next.
 */
ProfileEvent model_find_event(const ARMCPU *cpu, unsigned number)
{
    switch (number) {
    case 0x14:      /* L1I_CACHE */
    case 0x26:      /* L1I_TLB */
        return EVENT_INSN;
    case 0x1d:      /* BUS_CYCLES */
        return EVENT_CYCLE;
    case 0x3c:      /* STALL */
    case 0x3f:      /* STALL_SLOT */
        return EVENT_STALL;
    case 0x23:      /* STALL_FRONTEND */
    case 0x3e:      /* STALL_SLOT_FRONTEND */
        return MODEL_EVENT(MODEL_STALL_FRONTEND);
    case 0x24:      /* STALL_BACKEND */
    case 0x3d:      /* STALL_SLOT_BACKEND */
        return MODEL_EVENT(MODEL_STALL_BACKEND);
    case 0x01:      /* L1I_CACHE_REFILL */
    case 0x4006:    /* L1I_CACHE_LMISS */
        return MODEL_EVENT(MODEL_L1I_REFILL);
    case 0x04:      /* L1D_CACHE */
        return MODEL_EVENT(MODEL_L1D);
    case 0x03:      /* L1D_CACHE_REFILL */
        return MODEL_EVENT(MODEL_L1D_REFILL);
    case 0x40:      /* L1D_CACHE_RD */
        return MODEL_EVENT(MODEL_L1D_READ);
    case 0x16:      /* L2D_CACHE */
        return MODEL_EVENT(MODEL_L2);
    case 0x39:      /* L1D_CACHE_LMISS_RD */
    case 0x42:      /* L1D_CACHE_REFILL_RD */
    case 0x50:      /* L2D_CACHE_RD */
        return MODEL_EVENT(MODEL_L2_READ);
    case 0x17:      /* L2D_CACHE_REFILL */
    case 0x32:      /* LL_CACHE */
        return MODEL_EVENT(MODEL_LAST_LEVEL);
    case 0x36:      /* LL_CACHE_RD */
    case 0x4009:    /* L2D_CACHE_LMISS_RD */
        return MODEL_EVENT(MODEL_LAST_LEVEL_READ);
    case 0x33:      /* LL_CACHE_MISS */
        return MODEL_EVENT(MODEL_LAST_LEVEL_MISS);
    case 0x37:      /* LL_CACHE_MISS_RD */
        return MODEL_EVENT(MODEL_LAST_LEVEL_READ_MISS);
    case 0x8194:    /* DSNP_HIT_RD */
        return MODEL_EVENT(MODEL_PEER_READ);
    case 0x8224:    /* DSNP_HITM_RD */
        return MODEL_EVENT(MODEL_MODIFYING_PEER_READ);
    case 0x02:      /* L1I_TLB_REFILL */
        return MODEL_EVENT(MODEL_ITLB_REFILL);
    case 0x35:      /* ITLB_WALK */
        return MODEL_EVENT(MODEL_ITLB_WALK);
    case 0x25:      /* L1D_TLB */
        return MODEL_EVENT(MODEL_DTLB);
    case 0x05:      /* L1D_TLB_REFILL */
        return MODEL_EVENT(MODEL_DTLB_REFILL);
    case 0x34:      /* DTLB_WALK */
        return MODEL_EVENT(MODEL_DTLB_WALK);
    case 0x2f:      /* L2D_TLB */
        return MODEL_EVENT(MODEL_L2_TLB);
    case 0x2d:      /* L2D_TLB_REFILL */
        return MODEL_EVENT(MODEL_WALK);
    default:
        return EVENT_NOT_IMPLEMENTED;
    }
}
