/*
 * The pages of code that have run
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A page is known by what it holds, which QEMU can see without the guest's
 * help. So two programs at one address stay apart, all processes share their
 * libraries' pages, and code that comes back after a flush, an exec or a patch
 * takes no more memory. A reader names a page by comparing it with files.
 */

#include "qemu/osdep.h"
#include <zlib.h>
#include "qemu/lockable.h"
#include "accel/tcg/brbe/origins.h"
#include "exec/target_page.h"
#include "budget.h"
#include "pages.h"
#include "space.h"

static QemuMutex lock;
static GPtrArray *pages;
static GHashTable *by_contents;
static GHashTable *last_in_ram;     /* by a page's address on the host */

static guint page_hash(gconstpointer key)
{
    const CountsPage *page = &((const CountedPage *)key)->contents;

    return crc32(page->el ? page->address >> 12 : page->file,
                 (const uint8_t *)page->words, sizeof(page->words));
}

static bool has_same_origin(const CountsPage *a, const CountsPage *b)
{
    return a->file == b->file && a->file_offset == b->file_offset &&
           a->in_guest == b->in_guest;
}

/* A program's address does not count, since each run may choose another. */
static gboolean page_equal(gconstpointer first, gconstpointer second)
{
    const CountsPage *a = &((const CountedPage *)first)->contents;
    const CountsPage *b = &((const CountedPage *)second)->contents;

    return has_same_origin(a, b) && !a->el == !b->el &&
           (!a->el || a->address == b->address) &&
           a->last_module == b->last_module &&
           !memcmp(a->words, b->words, sizeof(a->words));
}

void pages_start(void)
{
    qemu_mutex_init(&lock);
    pages = g_ptr_array_new();
    g_ptr_array_add(pages, g_new0(CountedPage, 1));
    by_contents = g_hash_table_new(page_hash, page_equal);
    last_in_ram = g_hash_table_new(NULL, NULL);
    origins_start();
}

/* Fill in all of @page but its words. */
static void describe(CountsPage *page, CPUARMState *env, vaddr pc,
                     const void *ram)
{
    unsigned el = arm_current_el(env);
    Origin origin = origins_find(ram);

    page->address = pc & TARGET_PAGE_MASK;
    page->address_space = el ? 0 : space_of_program(env);
    page->file = el ? 0 : origin.file;
    page->file_offset = el ? 0 : origin.offset;
    page->last_module = el ? origins_last_module() : 0;
    page->el = el;
    page->in_guest = space_has_vmid(env, el);
}

static CountedPage *intern(CountedPage *wanted)
{
    CountedPage *page = g_hash_table_lookup(by_contents, wanted);

    if (!page && budget_take(sizeof(*page))) {
        wanted->number = pages->len;
        page = g_memdup2(wanted, sizeof(*wanted));
        g_ptr_array_add(pages, page);
        g_hash_table_add(by_contents, page);
    }
    return page ?: pages->pdata[0];
}

const CountedPage *pages_find(CPUARMState *env, vaddr pc, const void *host)
{
    char *ram = host ? (char *)host - (pc & ~TARGET_PAGE_MASK) : NULL;
    QEMU_UNINITIALIZED CountedPage wanted;
    CountsPage *contents = &wanted.contents;
    CountedPage *page;

    describe(contents, env, pc, ram);
    QEMU_LOCK_GUARD(&lock);
    page = ram ? g_hash_table_lookup(last_in_ram, ram) : NULL;
    if (page && has_same_origin(&page->contents, contents) &&
        !memcmp(page->contents.words, ram, TARGET_PAGE_SIZE)) {
        return page;
    }
    assert(TARGET_PAGE_SIZE <= sizeof(contents->words));
    memset(contents->words, 0, sizeof(contents->words));
    if (ram) {
        memcpy(contents->words, ram, TARGET_PAGE_SIZE);
    }
    page = intern(&wanted);
    g_hash_table_insert(last_in_ram, ram, page);
    return page;
}

const CountedPage *pages_get(uint32_t number)
{
    QEMU_LOCK_GUARD(&lock);
    return number < pages->len ? pages->pdata[number] : NULL;
}
