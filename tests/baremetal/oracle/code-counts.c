/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares QEMU's code counts with the model's list of transfers. */
#include <inttypes.h>
#include <stdbool.h>
#include "code-counts.h"
#include "counts/dump.h"
#include "sysregs.h"
#include "tally.h"

/* The traced guest exits and the other stays, so their last code differs. */
#define ENDING_BYTES 64

/* The model adds to each of these counts, and QEMU's dump takes away. */
typedef struct Balances {
    GHashTable *instructions;   /* by address */
    GHashTable *edges;          /* by edge_key() */
    GHashTable *branches;       /* by source */
    GHashTable *vectors;        /* by target */
    /* Branches whose target may never run, since an exception came first */
    GHashTable *cut_off;
    bool has_calls;
} Balances;

static int64_t add(GHashTable *table, uint64_t key, int64_t count)
{
    count += (intptr_t)g_hash_table_lookup(table, GSIZE_TO_POINTER(key));
    g_hash_table_insert(table, GSIZE_TO_POINTER(key), (void *)(intptr_t)count);
    return count;
}

static uint64_t edge_key(uint64_t source, uint64_t target)
{
    return source << 32 | (uint32_t)target;
}

static bool is_direct(RecordType type)
{
    return type == TYPE_DIRECT || type == TYPE_DIRECT_CALL ||
           type == TYPE_CONDITIONAL;
}

static bool is_indirect(RecordType type)
{
    return type == TYPE_INDIRECT || type == TYPE_INDIRECT_CALL ||
           type == TYPE_RETURN;
}

/* What ran after @transfer, which has another after it */
static void add_transfer(Balances *b, const Transfer *transfer)
{
    uint64_t retired = transfer[1].insns - transfer->insns;

    for (uint64_t i = 0; i < retired; i++) {
        add(b->instructions, transfer->target + 4 * i, 1);
    }
    if (is_direct(transfer->type)) {
        add(b->edges, edge_key(transfer->source, transfer->target), 1);
    } else if (is_indirect(transfer->type) && b->has_calls) {
        add(b->branches, transfer->source, 1);
        add(retired ? b->edges : b->cut_off,
            edge_key(transfer->source, transfer->target), 1);
    } else if (transfer->type != TYPE_ERET && b->has_calls) {
        add(retired ? b->vectors : b->cut_off, transfer->target, 1);
    }
}

static uint64_t address_of(const CountsPage *pages, uint32_t site)
{
    return pages[site_page(site)].address + 4ULL * site_word(site);
}

static void take_record(Balances *b, const CountsPage *pages,
                        const CountsRecord *record)
{
    uint64_t source = address_of(pages, record->source);
    uint32_t word = pages[site_page(record->source)].words[
        site_word(record->source)];
    int64_t count = (int64_t)record->count;

    if (record->kind == COUNTS_RUN) {
        for (uint32_t site = record->source; site <= record->target; site++) {
            add(b->instructions, address_of(pages, site), -count);
        }
    } else if (record->kind == COUNTS_TAKEN) {
        add(b->edges, edge_key(source, source + (int32_t)record->target),
            -count);
    } else if (record->kind >= COUNTS_EXCEPTION) {
        add(b->vectors, address_of(pages, record->target),
            record->target ? -count : 0);
    } else if (word >> 25 == 0x6b) {
        /* That is the class of the branches to a register. */
        add(b->branches, source, -count);
        add(b->edges, edge_key(source, address_of(pages, record->target)),
            record->target ? -count : 0);
    }
}

/* A key's upper half is an address if @shift is 32. */
static void assert_even(GHashTable *table, const char *what, int shift,
                        GHashTable *cut_off, uint64_t ending)
{
    GHashTableIter iter;
    gpointer key, value;

    g_hash_table_iter_init(&iter, table);
    while (g_hash_table_iter_next(&iter, &key, &value)) {
        uint64_t address = GPOINTER_TO_SIZE(key) >> shift;
        int64_t excess = -(intptr_t)value;

        if (address - ending >= ENDING_BYTES &&
            (excess < 0 ||
             excess > (cut_off ? add(cut_off, GPOINTER_TO_SIZE(key), 0) : 0))) {
            g_error("the %s 0x%zx has %" PRId64 " more than in the model", what,
                    GPOINTER_TO_SIZE(key), excess);
        }
    }
}

size_t compare_code_counts(GBytes *transfers, GBytes *dump)
{
    gsize size;
    const Transfer *all = g_bytes_get_data(transfers, &size);
    size_t count = size / sizeof(*all);
    const CountsHeader *header = g_bytes_get_data(dump, NULL);
    const CountsPage *pages = (const CountsPage *)(header + 1);
    const CountsRecord *records = (const CountsRecord *)(pages + header->pages);
    g_autoptr(GHashTable) instructions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) branches = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) vectors = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) cut_off = g_hash_table_new(NULL, NULL);
    Balances b = {
        instructions, edges, branches, vectors, cut_off,
        header->flags & COUNTS_HAVE_CALLS,
    };
    uint64_t ending = all[count - 1].source - ENDING_BYTES / 2;

    /* The code before the first branch is straight. */
    for (uint64_t i = 0; i < all->insns; i++) {
        add(instructions, all->source - 4 * i, 1);
    }
    for (size_t i = 0; i + 1 < count; i++) {
        add_transfer(&b, &all[i]);
    }
    for (uint32_t i = 0; i < header->records; i++) {
        take_record(&b, pages, &records[i]);
    }
    assert_even(instructions, "instruction", 0, NULL, ending);
    assert_even(edges, "edge", 32, cut_off, ending);
    assert_even(branches, "indirect branch", 0, NULL, ending);
    assert_even(vectors, "vector", 0, cut_off, ending);
    return count;
}
