/*
 * Gathering the CPUs' counts into records for each instruction
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "blocks.h"
#include "budget.h"
#include "calls.h"
#include "collect.h"
#include "pages.h"
#include "state.h"
#include "../isa/classify.h"

/* How often each word of one page retired, and took its branch */
typedef struct PageCounts {
    uint64_t retired[COUNTS_PAGE_WORDS];
    uint64_t taken[COUNTS_PAGE_WORDS];
} PageCounts;

Collection *collection_new(void)
{
    Collection *collection = g_new0(Collection, 1);

    collection->counters = g_array_new(false, true, sizeof(uint64_t));
    collection->records = g_array_new(false, false, sizeof(CountsRecord));
    return collection;
}

void collection_free(Collection *collection)
{
    g_array_unref(collection->counters);
    g_array_unref(collection->records);
    g_free(collection);
}

void collection_add(Collection *collection, CPUARMState *env)
{
    CountsState *state = counts_state(env);
    GArray *sums = g_array_set_size(collection->counters,
                                    blocks_counters_in_use());

    for (size_t i = 0; i < sums->len; i++) {
        g_array_index(sums, uint64_t, i) += env->profile.counts.counters[i];
    }
    if (state->task) {
        calls_account(env);
        collection->flags |= COUNTS_HAVE_CALLS |
            (profile_prop(env, PROP_MEMORY) ? COUNTS_HAVE_STALLS : 0);
    }
    collection->flags |= state->was_cleared ? COUNTS_WERE_CLEARED : 0;
    arcs_append(&state->arcs, collection->records);
}

static int by_key(gconstpointer first, gconstpointer second)
{
    const CountsRecord *a = first, *b = second;
    uint64_t x = arc_key(a->kind, a->source, a->target);
    uint64_t y = arc_key(b->kind, b->source, b->target);

    return (x > y) - (x < y);
}

/* Sort @records, and add up the CPUs' copies of each. */
static void merge_records(GArray *records)
{
    CountsRecord *all = (CountsRecord *)records->data;
    size_t kept = 0;

    g_array_sort(records, by_key);
    for (size_t i = 0; i < records->len;) {
        CountsRecord sum = all[i];

        while (++i < records->len && !by_key(&all[i], &sum)) {
            sum.count += all[i].count;
            sum.instructions += all[i].instructions;
            sum.stalls += all[i].stalls;
        }
        /* An arc to nowhere may be taken back after it was cleared. */
        if (sum.kind < COUNTS_CALL || sum.target ||
            (sum.source && (int64_t)sum.count > 0)) {
            all[kept++] = sum;
        }
    }
    g_array_set_size(records, kept);
}

/*
 * Move the records of TBs that were cut short, which sort last, into a table.
 * Each block there has an array of counts, by the instructions that it lost.
 */
static GHashTable *take_cuts(GArray *records, const GPtrArray *blocks)
{
    GHashTable *cuts = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    while (records->len) {
        const CountsRecord *cut = &g_array_index(records, CountsRecord,
                                                 records->len - 1);
        Block *block;

        if (cut->kind != COUNTS_CUT_SHORT) {
            break;
        }
        block = blocks->pdata[cut->source];
        if (!g_hash_table_contains(cuts, block)) {
            g_hash_table_insert(cuts, block,
                                g_new0(uint64_t, block->length + 1));
        }
        if (cut->target <= block->length) {
            ((uint64_t *)g_hash_table_lookup(cuts, block))[cut->target] =
                cut->count;
        }
        g_array_set_size(records, records->len - 1);
    }
    return cuts;
}

/* @counters are @block's own. @cuts may be NULL. */
static void add_block(PageCounts *page, const Block *block,
                      const uint64_t *counters, const uint64_t *cuts)
{
    uint64_t running = counters[0];

    for (unsigned retired = 0; retired <= block->length; retired++) {
        const BlockStep *last = retired ? &block->steps[retired - 1] : NULL;
        uint64_t stopped = cuts ? cuts[block->length - retired] : 0;
        uint64_t other_arm = 0;

        for (unsigned i = 0; i < block->exit_count; i++) {
            if (block->exits[i].retired == retired) {
                stopped += counters[1 + i];
                other_arm += block->exits[i].is_other_arm ? counters[1 + i] : 0;
            }
        }
        if (last) {
            page->retired[last->word] += running;
            page->taken[last->word] += last->takes_branch ? running - other_arm
                                                          : other_arm;
        }
        running -= stopped;
    }
}

/* Whether the instruction at @word belongs to the run of the one before */
static bool continues_run(const PageCounts *counts, unsigned word)
{
    return word > 0 && word < COUNTS_PAGE_WORDS && !counts->taken[word - 1] &&
           counts->retired[word - 1] == counts->retired[word];
}

static void append_page(GArray *records, const PageCounts *counts,
                        const CountedPage *page)
{
    for (unsigned word = 0; word < COUNTS_PAGE_WORDS; word++) {
        CountsRecord record = { .source = site_of(page->number, word) };

        if (counts->taken[word]) {
            uint32_t branch = le32_to_cpu(page->contents.words[word]);

            record.kind = COUNTS_TAKEN;
            record.count = counts->taken[word];
            record.target = a64_classify(branch, false).branch.offset;
            g_array_append_val(records, record);
        }
        if (!counts->retired[word] || continues_run(counts, word)) {
            continue;
        }
        record.kind = COUNTS_RUN;
        record.count = counts->retired[word];
        record.target = record.source;
        for (unsigned next = word + 1; continues_run(counts, next); next++) {
            record.target++;
        }
        g_array_append_val(records, record);
    }
}

static int by_page(gconstpointer a, gconstpointer b)
{
    return (*(Block *const *)a)->page - (*(Block *const *)b)->page;
}

void collection_finish(Collection *collection)
{
    g_autoptr(GPtrArray) blocks = blocks_list();
    g_autoptr(GHashTable) cuts = NULL;
    PageCounts counts = {};

    merge_records(collection->records);
    cuts = take_cuts(collection->records, blocks);
    /* A CPU that is still running may have added blocks. */
    g_array_set_size(collection->counters, blocks_counters_in_use());
    g_ptr_array_sort(blocks, by_page);
    for (size_t i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];

        add_block(&counts, block, &g_array_index(collection->counters, uint64_t,
                                                 block->first_counter),
                  g_hash_table_lookup(cuts, block));
        if (i + 1 == blocks->len || by_page(&block, &blocks->pdata[i + 1])) {
            append_page(collection->records, &counts, pages_get(block->page));
            memset(&counts, 0, sizeof(counts));
        }
    }
    collection->flags |= budget_has_run_out() ? COUNTS_ARE_PARTIAL : 0;
}
