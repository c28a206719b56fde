/*
 * The QMP commands for the code counts
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "accel/tcg/brbe/origins.h"
#include "cpus.h"
#include "../counts/collect.h"
#include "../counts/pages.h"
#include "../counts/state.h"
#include "../counts/unit.h"

#define DEFAULT_ENTRIES 40
#define MAX_ENTRIES 100000

QEMU_BUILD_BUG_ON((int)CODE_COUNT_TYPE__MAX != COUNTS_KINDS);

/*
 * Call @look for each CPU that keeps code counts. Returns false and sets @errp
 * if none does.
 */
static bool look_at_cpus(run_on_cpu_func look, void *data, Error **errp)
{
    g_autoptr(GPtrArray) cpus = monitor_cpus(false, 0, errp);
    bool has_any = false;

    for (guint i = 0; i < cpus->len; i++) {
        CPUARMState *env = cpu_env(cpus->pdata[i]);

        if (profile_enabled(env) && counts_state(env)) {
            monitor_look_at(cpus->pdata[i], look, data);
            has_any = true;
        }
    }
    if (!has_any) {
        error_setg(errp, "No code counts are kept: add code-counts=coverage or "
                   "code-counts=profile to -cpu");
    }
    return has_any;
}

static void clear_cpu(CPUState *cs, run_on_cpu_data unused)
{
    counts_clear(cpu_env(cs));
}

void qmp_x_clear_code_counts(Error **errp)
{
    look_at_cpus(clear_cpu, NULL, errp);
}

static void collect_cpu(CPUState *cs, run_on_cpu_data collection)
{
    collection_add(collection.host_ptr, cpu_env(cs));
}

static Collection *collect(Error **errp)
{
    g_autoptr(Collection) collection = collection_new();

    if (!look_at_cpus(collect_cpu, collection, errp)) {
        return NULL;
    }
    collection_finish(collection);
    return g_steal_pointer(&collection);
}

/* NULL for no instruction, and for AArch32 code */
static CodeSite *describe_site(uint32_t site, int32_t offset)
{
    const CountsPage *page = &pages_get(site_page(site))->contents;
    CodeSite described = {
        .address = page->address + site_word(site) * 4ULL + offset,
        .page = site_page(site), .el = page->el,
        .has_address_space = !page->el, .address_space = page->address_space,
    };

    return site_page(site) ? g_memdup2(&described, sizeof(described)) : NULL;
}

static CodeCount *describe_record(const CountsRecord *record)
{
    bool has_cost = record_has_cost(record);
    CodeCount described = {
        .type = (CodeCountType)record->kind, .count = record->count,
        .source = describe_site(record->source, 0),
        .target = record->kind == COUNTS_TAKEN ?
                  describe_site(record->source, record->target) :
                  describe_site(record->target, 0),
        .has_instructions = has_cost, .instructions = record->instructions,
        .has_stalls = has_cost, .stalls = record->stalls,
    };

    return g_memdup2(&described, sizeof(described));
}

static uint64_t weight_of(const CountsRecord *record)
{
    return record->count * (record->kind != COUNTS_RUN ? 1 :
                            record->target - record->source + 1);
}

static int heaviest_first(gconstpointer a, gconstpointer b)
{
    return (weight_of(a) < weight_of(b)) - (weight_of(a) > weight_of(b));
}

CodeCounts *qmp_x_query_code_counts(bool has_count, int64_t count, Error **errp)
{
    g_autoptr(Collection) collection = NULL;
    int64_t listed[COUNTS_KINDS] = {};
    CodeCountList **tail;
    CodeCounts *counts;

    if (has_count && (count < 1 || count > MAX_ENTRIES)) {
        error_setg(errp, "The count must be from 1 to %d. For more, use "
                   "x-dump-code-counts", MAX_ENTRIES);
        return NULL;
    }
    collection = collect(errp);
    if (!collection) {
        return NULL;
    }
    counts = g_new0(CodeCounts, 1);
    counts->partial = collection->flags & COUNTS_ARE_PARTIAL;
    tail = &counts->entries;
    g_array_sort(collection->records, heaviest_first);
    for (guint i = 0; i < collection->records->len; i++) {
        const CountsRecord *record = &g_array_index(collection->records,
                                                    CountsRecord, i);

        if (record->kind == COUNTS_RUN) {
            counts->instructions += weight_of(record);
        }
        if (listed[record->kind]++ < (has_count ? count : DEFAULT_ENTRIES)) {
            QAPI_LIST_APPEND(tail, describe_record(record));
        }
    }
    return counts;
}

static bool write_all(int fd, const void *data, size_t size)
{
    return qemu_write_full(fd, data, size) == size;
}

static bool write_dump(int fd, const Collection *collection)
{
    CountsHeader header = {
        .flags = collection->flags, .records = collection->records->len,
    };
    g_autoptr(GString) paths = NULL;
    bool ok;

    while (pages_get(header.pages)) {
        header.pages++;
    }
    paths = origins_list_paths();
    header.paths_size = paths->len;
    memcpy(header.magic, COUNTS_MAGIC, sizeof(header.magic));
    ok = write_all(fd, &header, sizeof(header));
    for (uint32_t i = 0; ok && i < header.pages; i++) {
        ok = write_all(fd, &pages_get(i)->contents, sizeof(CountsPage));
    }
    return ok && write_all(fd, collection->records->data,
                           header.records * sizeof(CountsRecord)) &&
           write_all(fd, paths->str, paths->len);
}

void qmp_x_dump_code_counts(const char *filename, Error **errp)
{
    g_autoptr(Collection) collection = collect(errp);
    int fd = collection ? qemu_create(filename, O_WRONLY | O_TRUNC, 0666, errp)
                        : -1;

    if (fd < 0) {
        return;
    }
    if (!write_dump(fd, collection)) {
        error_setg_errno(errp, errno, "Cannot write '%s'", filename);
    }
    qemu_close(fd);
}
