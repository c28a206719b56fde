/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Judges one instruction's counts and sample by the accesses that the plugin
 * saw, except where Arm's text asks for something else.
 */
#include "judge.h"

#define MATCHES(word, mask, bits) (((word) & (mask)) == (bits))

/* D14.1.1: an atomic that returns no value is not a load. */
static bool returns_nothing(uint32_t word)
{
    return MATCHES(word, 0x3f208c1f, 0x3820001f) ||     /* LD<op> to XZR */
           MATCHES(word, 0x3fbf0000, 0x08bf0000);       /* CAS to XZR */
}

/* A store-exclusive fails here: it is sampled as a store, but not counted. */
static bool is_store_exclusive(uint32_t word)
{
    return MATCHES(word, 0x3fe00000, 0x08000000) ||
           MATCHES(word, 0xbfe00000, 0x88200000);
}

bool is_copy_or_set(uint32_t word)
{
    return MATCHES(word, 0xfb200c00, 0x19000400);
}

/*
 * The plugin does not see the accesses of copies, sets and tag instructions.
 * The spe tests cover those.
 */
static bool is_hidden(uint32_t word)
{
    return is_copy_or_set(word) || MATCHES(word, 0xff200000, 0xd9200000);
}

static bool is_gather_or_scatter(uint32_t word)
{
    return (MATCHES(word, 0xbe000000, 0x84000000) &&
            !MATCHES(word, 0xffc0a000, 0x85800000)) ||      /* LDR */
           MATCHES(word, 0xfe00c000, 0xe4008000) ||
           MATCHES(word, 0xfe006000, 0xe4002000) ||
           MATCHES(word, 0xfe00e000, 0xe400c000);
}

static bool saw(const Mailbox *seen, bool is_store)
{
    for (uint64_t i = 0; i < seen->count; i++) {
        if (seen->access[i].is_store == is_store) {
            return true;
        }
    }
    return false;
}

static const char *judge_address(const Trial *t)
{
    uint64_t va = t->record->data_va;
    bool is_accessed = false, is_lowest = true;

    if (va == ABSENT) {
        return t->all_active ? "has no address" : NULL;
    }
    for (uint64_t i = 0; i < t->seen->count; i++) {
        is_accessed |= t->seen->access[i].address == va;
        is_lowest &= t->seen->access[i].address >= va;
    }
    if (!is_accessed) {
        return "has an address that it did not access";
    }
    return is_lowest || is_gather_or_scatter(t->word) ? NULL :
           "does not have its lowest address";
}

static uint64_t lines_between(uint64_t start, uint64_t end)
{
    return start < end ? (end - 1) / 64 - start / 64 + 1 : 0;
}

/*
 * The cache lines that should be accessed: those of each element of a gather,
 * or else all from the lowest byte to the highest.
 */
static uint64_t lines_seen(const Trial *t)
{
    uint64_t start = UINT64_MAX, end = 0, of_elements = 0;

    for (uint64_t i = 0; i < t->seen->count; i++) {
        uint64_t address = t->seen->access[i].address;
        uint64_t after = address + t->seen->access[i].size;

        start = address < start ? address : start;
        end = after > end ? after : end;
        of_elements += lines_between(address, after);
    }
    /* LD1Q and ST1Q, whose elements are seen in halves */
    if (MATCHES(t->word, 0xffe0e000, 0xc400a000) ||
        MATCHES(t->word, 0xffe0e000, 0xe4202000)) {
        return of_elements / 2;
    }
    return is_gather_or_scatter(t->word) ? of_elements :
                                           lines_between(start, end);
}

static const char *judge_without_access(const Trial *t)
{
    bool is_memory = t->record->class == CLASS_MEMORY;

    if (is_hidden(t->word)) {
        return is_memory && t->loads + t->stores ? NULL : "is no access";
    }
    if (is_store_exclusive(t->word)) {
        return is_memory && !t->loads && !t->stores ? NULL : "is miscounted";
    }
    if (t->record->data_va != ABSENT) {
        return "has an address, but made no access";
    }
    /* D14.1.1 counts a load or store whose predicate is empty. */
    return t->all_active && (is_memory || t->loads || t->stores) ?
           "is a load or store, but made no access" : NULL;
}

const char *judge(const Trial *t)
{
    bool loads = saw(t->seen, false) && !returns_nothing(t->word);
    bool stores = saw(t->seen, true);

    if (t->has_caches && !is_hidden(t->word) && t->lines != lines_seen(t)) {
        return "has the wrong number of cache accesses";
    }
    if (!t->seen->count || is_hidden(t->word)) {
        return judge_without_access(t);
    }
    if (t->loads != loads || t->stores != stores) {
        return "is miscounted";
    }
    if (t->record->class != CLASS_MEMORY ||
        (t->record->subclass & 1) == loads) {
        return "has the wrong operation type";
    }
    return judge_address(t);
}
