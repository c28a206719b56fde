/*
 * A CPU's TLBs: one for data, one for instructions, and a second level
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MODEL_TLBS_H
#define TARGET_ARM_BRBE_MODEL_TLBS_H

#include "line-memo.h"
#include "lock.h"

#define TLB_WAYS 4
#define L1_TLB_ENTRIES 64
#define L2_TLB_ENTRIES 1024
#define TLB_ENTRIES (2 * L1_TLB_ENTRIES + L2_TLB_ENTRIES)

#define SMALLEST_PAGE_SHIFT 12
#define SMALLEST_PAGE_SIZE (1ULL << SMALLEST_PAGE_SHIFT)
/* The TLBs ignore the top byte of an address, which may be a tag. */
#define TLB_ADDRESS_BITS 56

typedef enum TlbKind { TLB_DATA, TLB_CODE, TLB_SECOND, TLB_KINDS } TlbKind;

/* What an entry must match besides the address */
typedef struct TlbContext {
    uint32_t regime;            /* all but the ASID; see memory/translation.h */
    uint16_t asid;
} TlbContext;

typedef struct TlbEntry {
    uint64_t page, frame;       /* the first virtual and physical addresses */
    uint64_t used_at;           /* CpuTlbs.time at the last use */
    TlbContext context;
    uint8_t shift;              /* log2 of the size; 0 in an empty way */
    uint8_t reach;              /* log2 of the block that a TLBI must hit */
    bool is_global, is_cached;  /* is_cached: the memory is cacheable */
} TlbEntry;

/*
 * A short cut from a 4 KiB page to its first-level entry, for tlbs_recall().
 * Only cacheable memory gets a memo.
 */
typedef struct TlbMemo {
    uint64_t key;               /* tlb_memo_key(), or 0 if the memo is empty */
    uint64_t to_physical;       /* add this to a virtual address */
    TlbEntry *entry;
    uint64_t lines;             /* a bit for each line that may have a memo */
} TlbMemo;

#define TLB_MEMOS 256
#define LINE_MEMOS 4096

/*
 * All zeroes is a valid, empty state. Another CPU may call only
 * tlbs_invalidate().
 */
typedef struct CpuTlbs {
    uint64_t time[TLB_KINDS];   /* grows with each use */
    ModelLock lock;
    /* Another CPU's TLBI came after the look-up, so the walk is not kept. */
    bool walk_is_stale;
    uint64_t shifts[TLB_KINDS]; /* a bit for each shift that the TLB may hold */
    TlbMemo memo[TLB_SECOND][TLB_MEMOS];
    LineMemo lines[TLB_SECOND][LINE_MEMOS];
    TlbEntry entry[TLB_ENTRIES]; /* in the order of TlbKind */
} CpuTlbs;

typedef struct TlbRequest {
    TlbKind kind;               /* TLB_DATA or TLB_CODE */
    TlbContext context;
    uint64_t address;
    /*
     * A number below 63, such as an MMU index, that stands for the context
     * in memos. Call tlbs_forget_memos() when its context changes.
     */
    unsigned view;
} TlbRequest;

typedef enum TlbSource { FROM_L1_TLB, FROM_L2_TLB, FROM_WALK } TlbSource;

/*
 * Look in the first level and then the second, and copy a hit to *@found.
 * FROM_WALK means a miss: the caller walks the tables, and calls tlbs_fill().
 */
TlbSource tlbs_look_up(CpuTlbs *tlbs, const TlbRequest *request,
                       TlbEntry *found);

/* Put @walked in both levels, unless a TLBI has come since the look-up. */
void tlbs_fill(CpuTlbs *tlbs, const TlbRequest *request,
               const TlbEntry *walked);

/* The entries that a TLBI removes */
typedef struct TlbInvalidation {
    TlbContext context;
    uint32_t regime_mask;       /* the bits of context.regime that must match */
    bool by_asid;               /* only context.asid, and no global entries */
    uint64_t first, last;       /* untagged virtual addresses, inclusive */
} TlbInvalidation;

/* Remove the entries that match @which. Any CPU's thread may call this. */
void tlbs_invalidate(CpuTlbs *tlbs, const TlbInvalidation *which);

/* Drop every memo, because the context of some view may have changed. */
void tlbs_forget_memos(CpuTlbs *tlbs);

/*
 * After a look-up: if @address's page has a memo, return its line's memo for
 * the caches to complete, and otherwise NULL.
 */
LineMemo *tlbs_begin_line_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address,
                               unsigned view);

/* Once that memo is complete: forget it if another CPU's TLBI has just come. */
void tlbs_end_line_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address);

/*
 * Call this after a stream has set the entries. It empties any entry with an
 * impossible size, and returns false if there was such an entry.
 */
bool tlbs_accept_entries(CpuTlbs *tlbs);

static inline uint64_t tlb_untagged(uint64_t address)
{
    return address & ((1ULL << TLB_ADDRESS_BITS) - 1);
}

/* Translate @address, which must be within @entry. */
static inline uint64_t tlb_physical(const TlbEntry *entry, uint64_t address)
{
    return entry->frame + tlb_untagged(address) - entry->page;
}

/* The page and the view in one word. A key is never 0, which means empty. */
static inline uint64_t tlb_memo_key(uint64_t address, unsigned view)
{
    return (address | (SMALLEST_PAGE_SIZE - 1)) - view;
}

/* The one memo that @address can be in */
static inline TlbMemo *tlb_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address)
{
    return &tlbs->memo[kind][address / SMALLEST_PAGE_SIZE % TLB_MEMOS];
}

/* The one memo that the line at @address can be in */
static inline LineMemo *tlb_line_memo(CpuTlbs *tlbs, TlbKind kind,
                                      uint64_t address)
{
    return &tlbs->lines[kind][address / LINE_SIZE % LINE_MEMOS];
}

/*
 * The fast look-up, which tries only the memo and takes no lock. On a hit, sets
 * *@physical and returns true. A miss changes nothing.
 */
static inline bool tlbs_recall(CpuTlbs *tlbs, TlbKind kind, uint64_t address,
                               unsigned view, uint64_t *physical)
{
    const TlbMemo *memo = tlb_memo(tlbs, kind, address);

    if (qatomic_read(&memo->key) != tlb_memo_key(address, view)) {
        return false;
    }
    memo->entry->used_at = ++tlbs->time[kind];
    *physical = address + memo->to_physical;
    return true;
}

#endif
