/*
 * A CPU's TLBs: one for data, one for instructions, and a second level
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * An entry maps a page or a whole block, and the low bits of the page's or
 * block's number choose the set. A miss fills each level that it has passed, in
 * place of the least recently used entry.
 */

#include "qemu/osdep.h"
#include "tlbs.h"

/* The TLB that CpuTlbs.entry[@index] belongs to */
static TlbKind kind_of(unsigned index)
{
    return MIN(index / L1_TLB_ENTRIES, TLB_SECOND);
}

static TlbEntry *set_of(CpuTlbs *tlbs, TlbKind kind, uint64_t page_number)
{
    unsigned entries = kind == TLB_SECOND ? L2_TLB_ENTRIES : L1_TLB_ENTRIES;

    return &tlbs->entry[(size_t)kind * L1_TLB_ENTRIES +
                        (page_number * TLB_WAYS & (entries - 1))];
}

/* Whether @entry may be used in @context */
static bool serves(const TlbEntry *entry, const TlbContext *context)
{
    return entry->context.regime == context->regime &&
           (entry->is_global || entry->context.asid == context->asid);
}

/* Try each size that the TLB may hold. Marks a hit as used, or returns NULL. */
static TlbEntry *find(CpuTlbs *tlbs, TlbKind kind, const TlbRequest *request)
{
    for (uint64_t left = tlbs->shifts[kind]; left; left &= left - 1) {
        unsigned shift = __builtin_ctzll(left);
        uint64_t number = tlb_untagged(request->address) >> shift;
        TlbEntry *set = set_of(tlbs, kind, number);

        for (TlbEntry *entry = set; entry < set + TLB_WAYS; entry++) {
            if (entry->page == number << shift && entry->shift == shift &&
                serves(entry, &request->context)) {
                entry->used_at = ++tlbs->time[kind];
                return entry;
            }
        }
    }
    return NULL;
}

/* Empty @memo, and the memos of its page's lines. */
static void forget(CpuTlbs *tlbs, TlbKind kind, TlbMemo *memo)
{
    uint64_t page = memo->key & -SMALLEST_PAGE_SIZE;

    if (!memo->key) {
        return;
    }
    qatomic_set(&memo->key, 0);
    /* Pairs with the barrier in tlbs_end_line_memo(). */
    model_barrier(&tlbs->lock);
    for (uint64_t left = qatomic_read(&memo->lines); left; left &= left - 1) {
        uint64_t line = __builtin_ctzll(left);

        line_memo_forget(tlb_line_memo(tlbs, kind, page + line * LINE_SIZE));
    }
}

/* Empty @entry, and each memo that points to it. */
static void drop(CpuTlbs *tlbs, TlbKind kind, TlbEntry *entry)
{
    uint64_t pages = (1ULL << entry->shift) / SMALLEST_PAGE_SIZE;

    for (unsigned i = 0; kind != TLB_SECOND && i < MIN(pages, TLB_MEMOS); i++) {
        TlbMemo *memo = tlb_memo(tlbs, kind,
                                 entry->page + i * SMALLEST_PAGE_SIZE);

        if (memo->entry == entry) {
            forget(tlbs, kind, memo);
        }
    }
    entry->shift = 0;
}

/* Copy @entry over an empty or least recently used way, and return that way. */
static TlbEntry *insert(CpuTlbs *tlbs, TlbKind kind, const TlbEntry *entry)
{
    TlbEntry *set = set_of(tlbs, kind, entry->page >> entry->shift);
    TlbEntry *victim = set;

    for (TlbEntry *way = set + 1; way < set + TLB_WAYS && victim->shift;
         way++) {
        if (!way->shift || way->used_at < victim->used_at) {
            victim = way;
        }
    }
    drop(tlbs, kind, victim);
    *victim = *entry;
    victim->used_at = ++tlbs->time[kind];
    tlbs->shifts[kind] |= 1ULL << entry->shift;
    return victim;
}

/* Make a memo that leads from @request's page to the first-level @entry. */
static void remember(CpuTlbs *tlbs, const TlbRequest *request, TlbEntry *entry)
{
    uint64_t address = request->address;
    TlbMemo *memo = tlb_memo(tlbs, request->kind, address);

    if (entry->is_cached) {
        forget(tlbs, request->kind, memo);
        *memo = (TlbMemo) {
            .key = tlb_memo_key(address, request->view),
            .to_physical = tlb_physical(entry, address) - address,
            .entry = entry,
        };
    }
}

TlbSource tlbs_look_up(CpuTlbs *tlbs, const TlbRequest *request,
                       TlbEntry *found)
{
    TlbSource source = FROM_L1_TLB;
    TlbEntry *entry;

    model_lock(&tlbs->lock);
    entry = find(tlbs, request->kind, request);
    if (!entry) {
        entry = find(tlbs, TLB_SECOND, request);
        source = entry ? FROM_L2_TLB : FROM_WALK;
        entry = entry ? insert(tlbs, request->kind, entry) : NULL;
    }
    if (entry) {
        remember(tlbs, request, entry);
        *found = *entry;
    }
    tlbs->walk_is_stale = false;
    model_unlock(&tlbs->lock);
    return source;
}

void tlbs_fill(CpuTlbs *tlbs, const TlbRequest *request, const TlbEntry *walked)
{
    model_lock(&tlbs->lock);
    if (!tlbs->walk_is_stale) {
        insert(tlbs, TLB_SECOND, walked);
        remember(tlbs, request, insert(tlbs, request->kind, walked));
    }
    model_unlock(&tlbs->lock);
}

static bool is_hit_by(const TlbEntry *entry, const TlbInvalidation *which)
{
    uint64_t within = (1ULL << entry->reach) - 1;

    return (entry->page & ~within) <= which->last &&
           (entry->page | within) >= which->first &&
           !((entry->context.regime ^ which->context.regime) &
             which->regime_mask) &&
           (!which->by_asid ||
            (!entry->is_global && entry->context.asid == which->context.asid));
}

void tlbs_invalidate(CpuTlbs *tlbs, const TlbInvalidation *which)
{
    model_lock(&tlbs->lock);
    tlbs->walk_is_stale = true;
    for (unsigned i = 0; i < TLB_ENTRIES; i++) {
        if (tlbs->entry[i].shift && is_hit_by(&tlbs->entry[i], which)) {
            drop(tlbs, kind_of(i), &tlbs->entry[i]);
        }
    }
    model_unlock(&tlbs->lock);
}

void tlbs_forget_memos(CpuTlbs *tlbs)
{
    model_lock(&tlbs->lock);
    for (TlbKind kind = 0; kind < TLB_SECOND; kind++) {
        for (unsigned i = 0; i < TLB_MEMOS; i++) {
            forget(tlbs, kind, &tlbs->memo[kind][i]);
        }
    }
    model_unlock(&tlbs->lock);
}

LineMemo *tlbs_begin_line_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address,
                               unsigned view)
{
    TlbMemo *page = tlb_memo(tlbs, kind, address);
    LineMemo *line = tlb_line_memo(tlbs, kind, address);

    if (qatomic_read(&page->key) != tlb_memo_key(address, view)) {
        return NULL;
    }
    qatomic_set(&page->lines,
                page->lines | 1ULL << address % SMALLEST_PAGE_SIZE / LINE_SIZE);
    line->page_used_at = &page->entry->used_at;
    return line;
}

void tlbs_end_line_memo(CpuTlbs *tlbs, TlbKind kind, uint64_t address)
{
    /* Either forget() sees the line's memo, or this sees the page's go. */
    model_barrier(&tlbs->lock);
    if (!qatomic_read(&tlb_memo(tlbs, kind, address)->key)) {
        line_memo_forget(tlb_line_memo(tlbs, kind, address));
    }
}

bool tlbs_accept_entries(CpuTlbs *tlbs)
{
    bool are_sound = true;

    for (unsigned i = 0; i < TLB_ENTRIES; i++) {
        TlbEntry *entry = &tlbs->entry[i];

        if (entry->reach > TLB_ADDRESS_BITS || entry->shift > entry->reach ||
            (entry->shift && entry->shift < SMALLEST_PAGE_SHIFT)) {
            *entry = (TlbEntry) {};
            are_sound = false;
        } else if (entry->shift) {
            tlbs->shifts[kind_of(i)] |= 1ULL << entry->shift;
        }
    }
    return are_sound;
}
