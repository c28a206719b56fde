/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the functions at both ends of each arc. */
#include "counts/call-graph.h"

#include "counts/matching.h"

enum { ROOT, INTERRUPT };

static Object outside = { .kind = OBJECT_UNNAMED, .name = "" };

static bool has_cost(const CountsRecord *record)
{
    return record_has_cost(record) && record->target != SITE_NOWHERE;
}

static GArray *entries_of(GHashTable *entries, Object *object)
{
    if (!g_hash_table_contains(entries, object)) {
        g_hash_table_insert(entries, object,
                            g_array_new(false, false, sizeof(uint64_t)));
    }
    return g_hash_table_lookup(entries, object);
}

/* Code without symbols has a function wherever something calls it. */
static void load_functions(const Dump *dump, GPtrArray *objects)
{
    g_autoptr(GHashTable) entries =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    for (uint32_t i = 0; i < dump->header.records; i++) {
        const CountsRecord *record = &dump->records[i];
        Location from, to;
        GArray *called;

        if (!has_cost(record)) {
            continue;
        }
        from = matching_locate(record->source);
        to = matching_locate(record->target);
        entries_of(entries, from.object);
        called = entries_of(entries, to.object);
        if (record->kind == COUNTS_JUMP ? from.object != to.object
                                        : record->kind != COUNTS_ROOT) {
            g_array_append_val(called, to.address);
        }
    }
    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];

        if (object->chunks || g_hash_table_contains(entries, object)) {
            functions_load(object, entries_of(entries, object));
        }
    }
}

static void add_call(const CountsRecord *record)
{
    Location from = matching_locate(record->source);
    Location to = matching_locate(record->target);
    Function *caller;
    Call call = {
        .object = to.object, .callee = function_at(to.object, to.address),
        /* A CPU may have begun the call while another was being cleared. */
        .count = MAX(record->count, 1),
        .instructions = record->instructions, .stalls = record->stalls,
    };

    if (record->kind == COUNTS_ROOT || record->source == SITE_NOWHERE) {
        from = (Location) {
            &outside, record->kind == COUNTS_INTERRUPT ? INTERRUPT : ROOT,
        };
    }
    caller = function_at(from.object, from.address);
    if (record->kind == COUNTS_JUMP &&
        (caller == call.callee || to.address != call.callee->address)) {
        return;
    }
    call.source = from.address;
    caller->calls = caller->calls ?: g_array_new(false, false, sizeof(Call));
    g_array_append_val(caller->calls, call);
}

void call_graph_make(const Dump *dump, GPtrArray *objects)
{
    const Function callers[] = {
        { .address = ROOT, .symbol = ROOT_NAME },
        { .address = INTERRUPT, .symbol = INTERRUPT_NAME },
    };

    load_functions(dump, objects);
    outside.functions = g_array_new(false, false, sizeof(Function));
    g_array_append_vals(outside.functions, callers, G_N_ELEMENTS(callers));
    g_ptr_array_add(objects, &outside);
    for (uint32_t i = 0; i < dump->header.records; i++) {
        if (has_cost(&dump->records[i])) {
            add_call(&dump->records[i]);
        }
    }
}
