/*
 * A CPU's TLBs: one for data, one for instructions, and a second level
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_TLBS_H
#define TARGET_ARM_BRBE_MODEL_TLBS_H

#include "qemu/atomic.h"

#define TLB_WAYS 4
#define L1_TLB_ENTRIES 64
#define L2_TLB_ENTRIES 1024
#define TLB_ENTRIES (2 * L1_TLB_ENTRIES + L2_TLB_ENTRIES)

#define SMALLEST_PAGE_SHIFT 12
#define SMALLEST_PAGE_SIZE (1ULL << SMALLEST_PAGE_SHIFT)
/* The top byte of an address may be a tag. */
#define TLB_ADDRESS_BITS 56

typedef enum TlbKind { TLB_DATA, TLB_CODE, TLB_SECOND, TLB_KINDS } TlbKind;

typedef struct TlbContext {
    uint32_t regime;            /* all that tells translations apart, but */
    uint16_t asid;
} TlbContext;

typedef struct TlbEntry {
    uint64_t page, frame;       /* the first virtual and physical addresses */
    uint64_t used_at;
    TlbContext context;
    uint8_t shift;              /* log2 of its size; 0 in an empty way */
    uint8_t reach;              /* and of the block that it is a part of */
    bool is_global, is_cached;
} TlbEntry;

/* A short cut to a first-level entry for cacheable memory */
typedef struct TlbMemo {
    uint64_t key;
    uint64_t to_physical;
    TlbEntry *entry;
} TlbMemo;

#define TLB_MEMOS 128

/* Another CPU may only call tlbs_invalidate(). */
typedef struct CpuTlbs {
    GMutex lock;
    uint64_t time;
    /* Another CPU's TLBI came after the look-up, so the walk is not kept. */
    bool walk_is_stale;
    uint64_t shifts[TLB_KINDS]; /* a bit for each size that it may hold */
    TlbMemo memo[TLB_SECOND][TLB_MEMOS];
    TlbEntry entry[TLB_ENTRIES];
} CpuTlbs;

typedef struct TlbRequest {
    TlbKind kind;
    TlbContext context;
    uint64_t address;
    /* Below 2,048. It implies the context, until tlbs_forget_memos(). */
    unsigned view;
} TlbRequest;

typedef enum TlbSource { FROM_L1_TLB, FROM_L2_TLB, FROM_WALK } TlbSource;

/* After FROM_WALK, *@found is for the caller to walk for, and then to fill. */
TlbSource tlbs_look_up(CpuTlbs *tlbs, const TlbRequest *request,
                       TlbEntry *found);
void tlbs_fill(CpuTlbs *tlbs, const TlbRequest *request,
               const TlbEntry *walked);

typedef struct TlbInvalidation {
    TlbContext context;
    uint32_t regime_mask;       /* the bits that must match */
    bool by_asid;               /* which spares the global entries */
    uint64_t first, last;
} TlbInvalidation;

void tlbs_invalidate(CpuTlbs *tlbs, const TlbInvalidation *which);

/* The context of some view has changed. */
void tlbs_forget_memos(CpuTlbs *tlbs);

/* After a stream has set the entries. Returns false if one cannot be. */
bool tlbs_accept_entries(CpuTlbs *tlbs);

static inline uint64_t tlb_untagged(uint64_t address)
{
    return address & ((1ULL << TLB_ADDRESS_BITS) - 1);
}

static inline uint64_t tlb_physical(const TlbEntry *entry, uint64_t address)
{
    return entry->frame + tlb_untagged(address) - entry->page;
}

/* It is never 0, as an empty memo's is. */
static inline uint64_t tlb_memo_key(uint64_t address, unsigned view)
{
    return (address | (SMALLEST_PAGE_SIZE - 1)) - view;
}

static inline TlbMemo *tlb_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address)
{
    return &tlbs->memo[kind][address / SMALLEST_PAGE_SIZE % TLB_MEMOS];
}

/* The usual look-up, with no lock. If it fails, it has changed nothing. */
static inline bool tlbs_recall(CpuTlbs *tlbs, TlbKind kind, uint64_t address,
                               unsigned view, uint64_t *physical)
{
    const TlbMemo *memo = tlb_memo(tlbs, kind, address);

    if (qatomic_read(&memo->key) != tlb_memo_key(address, view)) {
        return false;
    }
    memo->entry->used_at = ++tlbs->time;
    *physical = address + memo->to_physical;
    return true;
}

#endif
