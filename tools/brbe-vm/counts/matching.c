/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the pages that ran in the objects' files, by their contents. */

/*
 * A program's page is one page of its file, to the byte. A kernel, a module or
 * firmware may be patched and may run anywhere, so most of its words have to
 * match. Each such match tells where its object was loaded, which saves the
 * search for the object's other pages.
 */
#include "counts/matching.h"

#include <string.h>

#include "base/interrupt.h"
#include "counts/branch-words.h"

#define WORDS COUNTS_PAGE_WORDS
/* So many equal words are no accident. */
#define CONVINCING 16
/* A search gives up on a place once so many more words differ than match. */
#define HOPELESS 4
/* Relocation leaves only the bits that give an instruction's group. */
#define RELOCATION_KEEPS 0x1c000000
#define NOP 0xd503201f

/* Some words of a page, which are those of @object from @address on */
typedef struct {
    Location start;
    unsigned first, end;
} Span;

/* A piece that is taken to run at its own address plus @bias */
typedef struct {
    const Piece *piece;
    uint64_t bias;
} Load;

typedef struct {
    Load load;
    Span span;
    unsigned same, different;
    bool was_known, was_just_read;
} Match;

typedef struct {
    const CountsPage *contents;
    uint8_t is_unnamed[WORDS / 8];  /* a bit for each word that has retired */
    GArray *spans;
} Page;

static Page *pages;
static GPtrArray *all_objects;
static GArray *loads;
static bool host_runs_kernel;
static Object *unknown, *in_guest, *aarch32;

static bool has_unnamed_code(const Page *page)
{
    static const uint8_t none[sizeof(page->is_unnamed)];

    return memcmp(page->is_unnamed, none, sizeof(none)) != 0;
}

static void note_site(uint32_t site)
{
    pages[site_page(site)].is_unnamed[site_word(site) / 8] |= 1 << site % 8;
}

static void add_span(Page *page, Span span)
{
    g_array_append_val(page->spans, span);
    for (unsigned word = span.first; word < span.end; word++) {
        page->is_unnamed[word / 8] &= ~(1 << word % 8);
    }
}

/* Whether @object's file has @page at @offset, but for a debugger's traps */
static bool file_has_page(const Object *object, uint64_t offset,
                          const CountsPage *page)
{
    size_t size;
    const uint32_t *file = g_bytes_get_data(object->bytes, &size);

    for (unsigned i = 0; i < WORDS && offset / 4 + i < size / 4; i++) {
        if (page->words[i] != file[offset / 4 + i] &&
            !is_breakpoint(page->words[i])) {
            return false;
        }
    }
    return offset < size;
}

static bool try_file_page(Page *page, Object *object, uint64_t offset)
{
    GElf_Phdr segment;

    if (!file_has_page(object, offset, page->contents)) {
        return false;
    }
    object_open(object);
    for (int i = 0; object->file &&
         gelf_getphdr(source_file_elf(object->file), i, &segment); i++) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) &&
            offset + COUNTS_PAGE_BYTES > segment.p_offset &&
            offset < segment.p_offset + segment.p_filesz) {
            add_span(page, (Span) {
                { object, segment.p_vaddr + offset - segment.p_offset },
                0, WORDS,
            });
            return true;
        }
    }
    return false;
}

static void match_program(Page *page)
{
    const CountsPage *contents = page->contents;

    for (guint i = 0; i < all_objects->len && contents->file; i++) {
        Object *object = all_objects->pdata[i];

        if (object->file_number == contents->file && object->bytes &&
            try_file_page(page, object, contents->file_offset)) {
            return;
        }
    }
    /* The guest has copied the file, or moved the page. */
    for (guint i = 0; i < all_objects->len; i++) {
        Object *object = all_objects->pdata[i];
        size_t size = object->bytes ? g_bytes_get_size(object->bytes) : 0;

        for (size_t offset = 0; offset < size; offset += COUNTS_PAGE_BYTES) {
            if (try_file_page(page, object, offset)) {
                return;
            }
        }
    }
}

/*
 * Compares @page with the piece of @load. Returns false unless they overlap and
 * three quarters of the words are the same.
 */
static bool compare(const CountsPage *page, Load load, bool is_search,
                    Match *match)
{
    const Piece *piece = load.piece;
    /* The index in the piece of the page's first word */
    int64_t shift = (int64_t)(page->address - load.bias - piece->address) / 4;
    int64_t first = MAX(-shift, 0);
    int64_t end = MIN((int64_t)piece->count - shift, WORDS);
    unsigned same = 0, different = 0;

    for (int64_t i = first; i < end && piece->words; i++) {
        uint32_t ran = page->words[i], built = piece->words[shift + i];
        bool is_relocated = piece->is_relocated &&
                            piece->is_relocated[shift + i];

        if (!((ran ^ built) & (is_relocated ? RELOCATION_KEEPS : UINT32_MAX))) {
            same += ran && ran != NOP;
        } else if (ran != NOP && built != NOP &&
                   ++different > same + HOPELESS && is_search) {
            return false;
        }
    }
    if (first >= end || different * 3 > same || (piece->words && !same)) {
        return false;
    }
    *match = (Match) {
        .load = load, .same = same, .different = different,
        .span = { { piece->object, piece->address + (shift + first) * 4 },
                  first, end },
        .was_known = !is_search,
        .was_just_read = page->last_module &&
                         page->last_module == piece->object->file_number,
    };
    return true;
}

static bool may_run_in(const Object *object, const CountsPage *page)
{
    switch (object->kind) {
    case OBJECT_KERNEL:
    case OBJECT_MODULE:
        /* A virtual machine may have the same kernel as its host. */
        return page->el && !(page->in_guest && host_runs_kernel);
    case OBJECT_VDSO:
        return !page->el;
    default:
        return object->kind == OBJECT_ADDED;
    }
}

static void search_piece(const CountsPage *page, const Piece *piece,
                         GArray *matches)
{
    /* Only a module's sections start anywhere in a page. */
    bool slides = piece->object->kind == OBJECT_MODULE;
    uint64_t step = slides ? 4 : COUNTS_PAGE_BYTES;
    uint64_t before = slides ? COUNTS_PAGE_BYTES - 4 :
                      piece->address % COUNTS_PAGE_BYTES;
    Match match;

    for (uint64_t at = 0; at < before + piece->count * 4; at += step) {
        Load load = { piece, page->address - (piece->address - before + at) };

        if (compare(page, load, true, &match)) {
            g_array_append_val(matches, match);
        }
    }
}

static int score_of(const Match *match)
{
    return (int)match->same - 2 * (int)match->different;
}

static int best_first(gconstpointer first, gconstpointer second)
{
    const Match *a = first, *b = second;

    return score_of(b) - score_of(a) ?: b->was_just_read - a->was_just_read ?:
           b->was_known - a->was_known;
}

/* A few equal words count only if all the rest fits. */
static bool is_credible(const Page *page, const Match *match)
{
    const Span *span = &match->span;
    bool has_company = false;

    for (guint i = 0; i < page->spans->len; i++) {
        const Span *other = &g_array_index(page->spans, Span, i);

        if (other->first < span->end && span->first < other->end) {
            return false;
        }
        has_company |= other->start.object == span->start.object;
    }
    return match->same >= CONVINCING || match->was_known ||
           (span->end - span->first == match->load.piece->count &&
            !match->different && (span->first == 0 || has_company));
}

/* A linked object's pieces all move together. */
static void learn(Load load)
{
    const GArray *pieces = load.piece->object->pieces;

    for (guint i = 0; i < pieces->len; i++) {
        Load each = { &g_array_index(pieces, Piece, i), load.bias };

        if (each.piece == load.piece ||
            each.piece->object->kind != OBJECT_MODULE) {
            g_array_append_val(loads, each);
        }
    }
}

static void take(Page *page, const Match *match)
{
    add_span(page, match->span);
    host_runs_kernel |= !page->contents->in_guest &&
                        match->span.start.object->kind == OBJECT_KERNEL;
    if (!match->was_known && match->same >= CONVINCING) {
        learn(match->load);
    }
}

static void take_best(Page *page, GArray *matches)
{
    guint spans_before;

    g_array_sort(matches, best_first);
    /* A lesser match may be the company that a better one lacked. */
    do {
        spans_before = page->spans->len;
        for (guint i = 0; i < matches->len; i++) {
            if (is_credible(page, &g_array_index(matches, Match, i))) {
                take(page, &g_array_index(matches, Match, i));
            }
        }
    } while (page->spans->len != spans_before);
}

/* Only with @is_final does this take a module, or a piece without words. */
static void match_known(Page *page, bool is_final)
{
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(Match));
    Match match;

    for (guint i = 0; i < loads->len; i++) {
        Load load = g_array_index(loads, Load, i);
        /* Another module may have taken the first one's place. */
        bool is_safe = load.piece->words &&
                       load.piece->object->kind != OBJECT_MODULE;

        if (may_run_in(load.piece->object, page->contents) &&
            (is_final || is_safe) &&
            compare(page->contents, load, false, &match)) {
            g_array_append_val(matches, match);
        }
    }
    take_best(page, matches);
}

static void match_anywhere(Page *page)
{
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(Match));

    for (guint i = 0; i < all_objects->len; i++) {
        Object *object = all_objects->pdata[i];

        if (!may_run_in(object, page->contents)) {
            continue;
        }
        object_open(object);
        for (guint p = 0; p < object->pieces->len; p++) {
            const Piece *piece = &g_array_index(object->pieces, Piece, p);

            if (piece->words) {
                search_piece(page->contents, piece, matches);
            }
        }
    }
    take_best(page, matches);
}

static void match_page(Page *page)
{
    if (!page->contents->el) {
        match_program(page);
    }
    if (has_unnamed_code(page)) {
        match_known(page, false);
    }
    if (has_unnamed_code(page)) {
        match_anywhere(page);
    }
}

static Object *add_unnamed(const char *name)
{
    Object *object = g_new(Object, 1);

    *object = (Object) { .kind = OBJECT_UNNAMED, .name = name };
    object_open(object);
    g_ptr_array_add(all_objects, object);
    return object;
}

/* The kernel and the added files most likely run where they were linked. */
static void expect_link_addresses(void)
{
    for (guint i = 0; i < all_objects->len; i++) {
        Object *object = all_objects->pdata[i];

        if (object->kind == OBJECT_KERNEL || object->kind == OBJECT_ADDED) {
            object_open(object);
            if (object->pieces->len) {
                learn((Load) { (Piece *)object->pieces->data, object->bias });
            }
        }
    }
}

static void note_what_ran(const Dump *dump)
{
    for (uint32_t i = 0; i < dump->header.records; i++) {
        const CountsRecord *record = &dump->records[i];

        for (uint32_t site = record->source;
             record->kind == COUNTS_RUN && site <= record->target; site++) {
            note_site(site);
        }
        /* An arc's ends may have faulted, and so not retired. */
        if (record_has_cost(record)) {
            note_site(record->source);
            note_site(record->target);
        }
    }
}

void matching_start(const Dump *dump, GPtrArray *objects)
{
    uint32_t count = dump->header.pages;

    all_objects = objects;
    loads = g_array_new(false, false, sizeof(Load));
    pages = g_new0(Page, count);
    for (uint32_t i = 0; i < count; i++) {
        pages[i].contents = &dump->pages[i];
        pages[i].spans = g_array_new(false, false, sizeof(Span));
    }
    note_what_ran(dump);
    expect_link_addresses();
    for (uint32_t i = 1; i < count && !work_is_cancelled(); i++) {
        if (has_unnamed_code(&pages[i])) {
            match_page(&pages[i]);
        }
    }
    /* The few words at either end of a section are known by its other pages. */
    for (uint32_t i = 1; i < count && !work_is_cancelled(); i++) {
        guint spans_before = pages[i].spans->len;

        if (has_unnamed_code(&pages[i])) {
            match_known(&pages[i], true);
        }
        if (pages[i].spans->len != spans_before &&
            has_unnamed_code(&pages[i])) {
            match_anywhere(&pages[i]);
        }
    }
    unknown = add_unnamed("unknown");
    in_guest = add_unnamed("virtual machine");
    aarch32 = add_unnamed("AArch32");
}

Location matching_locate(uint32_t site)
{
    const Page *page = &pages[site_page(site)];
    unsigned word = site_word(site);

    for (guint i = 0; i < page->spans->len; i++) {
        const Span *span = &g_array_index(page->spans, Span, i);

        if (word >= span->first && word < span->end) {
            return (Location) {
                span->start.object,
                span->start.address + (word - span->first) * 4ULL,
            };
        }
    }
    if (site == SITE_AARCH32) {
        return (Location) { aarch32, 0 };
    }
    return (Location) {
        page->contents->in_guest ? in_guest : unknown,
        page->contents->address + word * 4ULL,
    };
}
