/*
 * A history as lines of text, with loops folded
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * An item is a record or a loop. Each pass replaces every run of equal rounds
 * with one item. Loops with the same body are equal however often they ran, so
 * the next pass can fold the loop around them.
 */

#include "fold.h"
#include "calls.h"

/* The most items in one round of a loop */
#define MAX_BODY 1024
#define MAX_NESTING 4
#define SEEN_SLOTS (1 << 16)
#define MAX_INDENT 12
#define FIRST_WINDOW (1 << 16)

typedef struct Item {
    uint32_t hash;
    uint32_t first;             /* index of the record, or of the loop's body */
    uint32_t length;            /* the items in a loop's body; 0 for a record */
    uint32_t times;
} Item;

typedef struct Folder {
    const HistoryRecord *records;
    GArray *bodies;             /* of Item */
    GArray *lines;              /* of HistoryLine, newest first */
    size_t wanted;              /* lines still to add, besides headings */
} Folder;

static const Item *body_of(const Folder *f, const Item *loop)
{
    return &g_array_index(f->bodies, Item, loop->first);
}

static bool items_equal(const Folder *f, const Item *a, const Item *b)
{
    if (a->hash != b->hash || a->length != b->length) {
        return false;
    }
    /* A loop's hash covers its body, whose items were compared in full. */
    return a->length ||
           (f->records[a->first].source == f->records[b->first].source &&
            f->records[a->first].target == f->records[b->first].target);
}

/* Copy the @length items of @last_round to f->bodies, and return their loop. */
static Item make_loop(Folder *f, const Item *last_round, size_t length,
                      size_t times)
{
    Item loop = { .first = f->bodies->len, .length = length, .times = times };

    for (size_t i = 0; i < length; i++) {
        loop.hash = (loop.hash + last_round[i].hash + 1) * 0x9e3779b1U;
    }
    g_array_append_vals(f->bodies, last_round, length);
    return loop;
}

/*
 * One pass: fold @items in place, and return how many are left. The distance
 * back to the last item with the same hash is the guess at a loop's period.
 */
static size_t fold_once(Folder *f, Item *items, size_t count)
{
    uint32_t *seen = g_new0(uint32_t, SEEN_SLOTS);
    size_t kept = 0, unfolded = 0, failed_period = 0, failed_at = 0;

    for (size_t i = 0; i < count; i++) {
        uint32_t *slot = &seen[items[i].hash % SEEN_SLOTS];
        size_t start = *slot, period = i - start, end = i;

        *slot = i;
        if (start < unfolded || !period || period > MAX_BODY ||
            (period == failed_period && i <= failed_at)) {
            continue;
        }
        while (end < count &&
               items_equal(f, &items[end], &items[end - period])) {
            end++;
        }
        while (start > unfolded && end - start < 2 * period &&
               items_equal(f, &items[start - 1], &items[start - 1 + period])) {
            start--;
        }
        if (end - start < 2 * period) {
            failed_period = period;
            failed_at = end;
            continue;
        }
        end -= (end - start) % period;
        while (unfolded < start) {
            items[kept++] = items[unfolded++];
        }
        items[kept++] = make_loop(f, &items[end - period], period,
                                  (end - start) / period);
        unfolded = end;
        i = end - 1;
    }
    while (unfolded < count) {
        items[kept++] = items[unfolded++];
    }
    g_free(seen);
    return kept;
}

/* Add lines for @items, which are within @loops loops, from the newest back. */
static void add_lines(Folder *f, const Item *items, size_t count,
                      unsigned loops)
{
    while (count-- && f->wanted) {
        const Item *item = &items[count];
        HistoryLine line = { .record = item->first, .loops = loops };

        if (item->length) {
            add_lines(f, body_of(f, item), item->length, loops + 1);
            line.record =
                g_array_index(f->lines, HistoryLine, f->lines->len - 1).record;
            line.times = item->times;
        } else {
            f->wanted--;
        }
        g_array_append_val(f->lines, line);
    }
}

/*
 * Fold the records from @first up to @end. If that leaves enough items that
 * earlier records could change none of the wanted lines, add the lines and
 * return true. Otherwise the caller must try a larger window.
 */
static bool fold_window(Folder *f, size_t first, size_t end, bool fold)
{
    Item *items = g_new(Item, end - first);
    size_t count = 0;
    bool is_enough;

    for (size_t i = first; i < end; i++) {
        if (history_kind(&f->records[i]) != HISTORY_SYNDROME) {
            items[count++] = (Item) {
                .hash = history_hash(&f->records[i]), .first = i,
            };
        }
    }
    for (size_t pass = 0, before = 0;
         fold && pass < MAX_NESTING && count != before; pass++) {
        before = count;
        count = fold_once(f, items, count);
    }
    is_enough = !first || count >= f->wanted + 2 * (size_t)MAX_BODY;
    if (is_enough) {
        add_lines(f, items, count, 0);
    }
    g_free(items);
    return is_enough;
}

/* Reverse @lines, so that the oldest is first, and fill in their depths. */
static void put_in_order(GArray *lines, const uint32_t *frames)
{
    HistoryLine *line = (HistoryLine *)lines->data;
    unsigned shallowest = MAX_CALL_DEPTH;

    for (size_t i = 0; i < lines->len / 2; i++) {
        HistoryLine other = line[lines->len - 1 - i];

        line[lines->len - 1 - i] = line[i];
        line[i] = other;
    }
    for (size_t i = 0; i < lines->len; i++) {
        line[i].depth = calls_depth(frames,
                                    calls_frame_before(frames, line[i].record));
        shallowest = MIN(shallowest, line[i].depth);
    }
    for (size_t i = 0; i < lines->len; i++) {
        line[i].depth -= shallowest;
    }
}

GArray *history_lines(const HistoryRecord *records, const uint32_t *frames,
                      size_t count, size_t wanted, bool fold)
{
    g_autoptr(GArray) bodies = g_array_new(false, false, sizeof(Item));
    Folder f = {
        .records = records, .bodies = bodies, .wanted = wanted,
        .lines = g_array_new(false, false, sizeof(HistoryLine)),
    };

    for (size_t window = FIRST_WINDOW;
         !fold_window(&f, count - MIN(window, count), count, fold);
         window *= 16) {
        g_array_set_size(bodies, 0);
    }
    put_in_order(f.lines, frames);
    return f.lines;
}

char *history_indentation(unsigned loops, unsigned depth)
{
    GString *text = g_string_new(NULL);

    for (unsigned i = 0; i < loops; i++) {
        g_string_append(text, "| ");
    }
    g_string_append_printf(text, "%*s", 2 * (int)MIN(depth, MAX_INDENT), "");
    return g_string_free(text, false);
}
