/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the format of Valgrind's manual, chapter "Callgrind Format". */
#include "counts/callgrind-out.h"

#include <inttypes.h>
#include <string.h>

#include "base/terminal.h"
#include "counts/call-graph.h"

typedef struct {
    uint64_t instructions, stalls;
} Cost;

typedef struct {
    FILE *out;
    bool has_cycles;
    GHashTable *objects, *files;    /* the numbers that stand for their names */
    unsigned last_function;
    Cost total;
} Writer;

static void write_cost(const Writer *writer, Cost cost)
{
    fprintf(writer->out, writer->has_cycles ? " %" PRIu64 " %" PRIu64 "\n" :
                                              " %" PRIu64 "\n",
            cost.instructions, cost.instructions + cost.stalls);
}

/* Only the first use of a number has the @name. */
static void write_name(const Writer *writer, const char *key, unsigned number,
                       const char *name)
{
    g_autofree char *text = name ? printable(name) : NULL;

    fprintf(writer->out, text ? "%s=(%u) %s\n" : "%s=(%u)\n", key, number,
            text);
}

static void write_numbered(const Writer *writer, const char *key,
                           GHashTable *numbers, const char *name)
{
    const char *interned = g_intern_string(name);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, interned));

    if (!number) {
        g_hash_table_insert(numbers, (char *)interned,
                            GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
    }
    write_name(writer, key, number ?: g_hash_table_size(numbers),
               number ? NULL : name);
}

/* Readers tell functions apart by file, so the object stands in for one. */
static void write_function(Writer *writer, const Object *object,
                           Function *function, bool is_callee)
{
    g_autofree char *base = g_path_get_basename(object->name);
    g_autofree char *stand_in = *object->name ? g_strdup_printf("[%s]", base) :
                                                g_strdup("???");
    g_autofree char *name = function->id ? NULL : function_name(function);

    function->id = function->id ?: ++writer->last_function;
    write_numbered(writer, is_callee ? "cob" : "ob", writer->objects,
                   *object->name ? object->name : "???");
    write_numbered(writer, is_callee ? "cfi" : "fl", writer->files,
                   function->source ?: stand_in);
    write_name(writer, is_callee ? "cfn" : "fn", function->id, name);
}

static int by_source_and_callee(gconstpointer first, gconstpointer second)
{
    const Call *a = first, *b = second;

    return by_address(a, b) ?: strcmp(a->object->name, b->object->name) ?:
           by_address(a->callee, b->callee);
}

/* A page that was patched gives one call several arcs. */
static void write_calls(Writer *writer, const Object *object,
                        const Function *function)
{
    const Call *calls = (const Call *)function->calls->data;
    const Call *end = calls + function->calls->len;
    uint64_t count = 0;
    Cost sum = { 0 };

    g_array_sort(function->calls, by_source_and_callee);
    for (const Call *call = calls; call < end; call++) {
        count += call->count;
        sum.instructions += call->instructions;
        sum.stalls += call->stalls;
        if (call + 1 < end && !by_source_and_callee(call, call + 1)) {
            continue;
        }
        write_function(writer, call->object, call->callee, true);
        fprintf(writer->out, "calls=%" PRIu64 " %u\n%u", count,
                call->callee->first_line,
                object_instruction(object, call->source)->line ?:
                function->first_line);
        write_cost(writer, sum);
        sum = (Cost) { 0 };
        count = 0;
    }
}

typedef struct {
    uint64_t line;
    Cost cost;
} LineCost;

static void write_lines(Writer *writer, GArray *costs)
{
    const LineCost *all = (const LineCost *)costs->data;
    Cost sum = { 0 };

    g_array_sort(costs, by_address);
    for (guint i = 0; i < costs->len; i++) {
        sum.instructions += all[i].cost.instructions;
        sum.stalls += all[i].cost.stalls;
        if (i + 1 == costs->len || all[i + 1].line != all[i].line) {
            fprintf(writer->out, "%" PRIu64, all[i].line);
            write_cost(writer, sum);
            writer->total.instructions += sum.instructions;
            writer->total.stalls += sum.stalls;
            sum = (Cost) { 0 };
        }
    }
}

/* Appends a LineCost for each of @function's instructions that has any cost. */
static void list_costs(const Object *object, const GArray *chunks,
                       const Function *function, GArray *costs)
{
    uint64_t end = function_end(object, function);
    size_t below = count_up_to(chunks, function->address);

    for (size_t i = below ? below - 1 : 0; i < chunks->len; i++) {
        uint64_t chunk = g_array_index(chunks, uint64_t, i);

        if (chunk >= end) {
            break;
        }
        for (uint64_t at = chunk; at - chunk < CHUNK_SIZE && at < end;
             at += 4) {
            const Instruction *insn = object_instruction(object, at);
            LineCost cost = {
                insn->line ?: function->first_line,
                { insn->retired, insn->stalls },
            };

            if (at >= function->address && (insn->retired || insn->stalls)) {
                g_array_append_val(costs, cost);
            }
        }
    }
}

static void write_object(Writer *writer, const Object *object)
{
    g_autoptr(GArray) chunks = object_list_chunks(object);
    g_autoptr(GArray) costs = g_array_new(false, false, sizeof(LineCost));

    for (guint i = 0; i < object->functions->len; i++) {
        Function *function = &g_array_index(object->functions, Function, i);

        g_array_set_size(costs, 0);
        list_costs(object, chunks, function, costs);
        if (costs->len || function->calls) {
            fputc('\n', writer->out);
            write_function(writer, object, function, false);
            write_lines(writer, costs);
        }
        if (function->calls) {
            write_calls(writer, object, function);
        }
    }
}

void callgrind_write(FILE *out, const GPtrArray *objects, bool has_cycles,
                     const char *command)
{
    g_autoptr(GHashTable) object_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) file_numbers = g_hash_table_new(NULL, NULL);
    g_autofree char *text = printable(command);
    Writer writer = {
        .out = out, .has_cycles = has_cycles,
        .objects = object_numbers, .files = file_numbers,
    };

    fprintf(out, "# callgrind format\nversion: 1\ncreator: " CALLGRIND_CREATOR
            "\ncmd: %s\npositions: line\nevents: Instructions%s\n", text,
            has_cycles ? " Cycles" : "");
    for (guint i = 0; i < objects->len; i++) {
        if (((const Object *)objects->pdata[i])->functions) {
            write_object(&writer, objects->pdata[i]);
        }
    }
    fputs("\ntotals:", out);
    write_cost(&writer, writer.total);
}
