/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes the code counts from QEMU's dump to each report. */
#include "counts/reports.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/result-file.h"
#include "base/util.h"
#include "counts/branch-words.h"
#include "counts/call-graph.h"
#include "counts/callgrind-out.h"
#include "counts/candidates.h"
#include "counts/coverage.h"
#include "counts/function-lines.h"
#include "counts/matching.h"
#include "counts/table.h"
#include "counts/tracefile.h"
#include "plan/input-file.h"
#include "report/added-symbols.h"

#define MAX_BASE_MIB 1024

static ResultFile *profile_file, *coverage_file;
static Profile base;

void reports_prepare(const Options *options)
{
    if (options->profile_base) {
        GString *text = input_file_read("--profile-base", options->profile_base,
                                        MAX_BASE_MIB);
        const char *fault = callgrind_read(&base, text->str, true);

        if (fault) {
            fail("--profile-base: '%s' %s", options->profile_base, fault);
        }
    }
    if (options->profile_out) {
        profile_file = result_file_open("--profile-out", options->profile_out);
    }
    if (options->coverage_out) {
        coverage_file = result_file_open("--coverage-out",
                                         options->coverage_out);
    }
}

GBytes *reports_fetch_counts(void)
{
    GBytes *counts;

    progress_begin("fetching the counts");
    qmp_execute("stop", NULL);
    counts = qmp_fetch("x-dump-code-counts", "%s", "");
    if (!counts) {
        note("there is no profile or coverage, since QEMU gave no counts: %s",
             qmp_error() ?: work_is_cancelled() ? "a signal came" :
                                                  "it does not answer");
    }
    progress_end();
    qmp_send("cont", NULL);
    return counts;
}

static Instruction *instruction_at(const Dump *dump, uint32_t site)
{
    Location place = matching_locate(site);
    Instruction *insn = object_add_instruction(place.object, place.address);

    insn->word = dump->pages[site_page(site)].words[site_word(site)];
    return insn;
}

static void add_taken(const Dump *dump, const CountsRecord *record)
{
    Instruction *insn = instruction_at(dump, record->source);
    Location place = matching_locate(record->source);
    Jump jump = {
        .source = place.address, .count = record->count,
        .target = place.address + (int32_t)record->target,
    };

    insn->taken += record->count;
    if (!is_call(insn->word)) {
        g_array_append_val(place.object->jumps, jump);
    }
}

/* Returns every Object, with the counts of its instructions. */
static GPtrArray *count_by_object(const GuestPlan *plan, const Dump *dump)
{
    GPtrArray *objects = candidates_list(plan, dump);

    matching_start(dump, objects);
    for (uint32_t i = 0; i < dump->header.records; i++) {
        const CountsRecord *record = &dump->records[i];

        if (record->kind == COUNTS_TAKEN) {
            add_taken(dump, record);
        } else if (record->kind == COUNTS_STALL) {
            instruction_at(dump, record->source)->stalls += record->count;
        } else if (record->kind == COUNTS_RUN) {
            for (uint32_t at = record->source; at <= record->target; at++) {
                instruction_at(dump, at)->retired += record->count;
            }
        }
    }
    for (guint i = 0; i < objects->len; i++) {
        object_sort_jumps(objects->pdata[i]);
    }
    return objects;
}

static bool commit(const ResultFile *file, const char *path)
{
    progress_end();
    if (work_is_cancelled()) {
        note("'%s' is left as it was, since a signal came", path);
        return false;
    }
    return result_file_commit(file);
}

static bool make_coverage(const Options *options, GPtrArray *objects)
{
    TracefileTotals totals;

    for (guint i = 0; i < objects->len; i++) {
        Object *object = objects->pdata[i];

        if (object->chunks || object->is_wanted) {
            progress_begin("working out the coverage of %s", object->name);
            coverage_add(object);
        }
    }
    totals = tracefile_write(result_file_draft(coverage_file));
    if (!totals.files && !work_is_cancelled()) {
        progress_end();
        note("--coverage-out: no code that ran has debugging information; "
             "build with -g or CONFIG_DEBUG_INFO, or name the file with "
             "--symbols");
        return false;
    }
    if (!commit(coverage_file, options->coverage_out)) {
        return false;
    }
    note("%zu of %zu lines ran, in %zu source file%s", totals.lines_run,
         totals.lines, totals.files, totals.files > 1 ? "s" : "");
    if (totals.missing_files) {
        note("%zu of those files cannot be read here, so genhtml needs "
             "--ignore-errors source", totals.missing_files);
    }
    return true;
}

static bool make_profile(const Options *options, const Dump *dump,
                         GPtrArray *objects)
{
    g_autofree char *command = g_strjoinv(" ", options->command);
    g_autofree char *text = NULL;
    bool written = true;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    Profile profile;

    progress_begin("working out the profile");
    call_graph_make(dump, objects);
    for (guint i = 0; i < objects->len && profile_file; i++) {
        if (((Object *)objects->pdata[i])->chunks) {
            function_lines_find(objects->pdata[i]);
        }
    }
    callgrind_write(out, objects, dump->header.flags & COUNTS_HAVE_STALLS,
                    command);
    fclose(out);
    if (profile_file) {
        fwrite(text, 1, size, result_file_draft(profile_file));
        written = commit(profile_file, options->profile_out);
    }
    progress_end();
    /* The table comes from the same text, so it agrees with any later base. */
    if (options->profile && !work_is_cancelled()) {
        callgrind_read(&profile, text, options->profile_base);
        table_print(&profile, options->profile_base ? &base : NULL);
    }
    return written;
}

bool reports_make(const GuestPlan *plan, GBytes *counts)
{
    const Options *options = plan->options;
    bool wants_profile = options->counting == COUNTING_PROFILE, ok = true;
    GPtrArray *objects;
    Dump dump;

    if (!dump_read(&dump, counts)) {
        note("the counts are not a whole file from x-dump-code-counts");
        return false;
    }
    if (wants_profile && !(dump.header.flags & COUNTS_HAVE_CALLS)) {
        note("a profile needs counts from code-counts=profile");
        return false;
    }
    if (!options->from_reset && !options->counts &&
        !(dump.header.flags & COUNTS_WERE_CLEARED)) {
        note("the command never started, so the counts are of the start-up");
    }
    progress_begin("naming the code that ran");
    objects = count_by_object(plan, &dump);
    if (coverage_file) {
        ok &= make_coverage(options, objects);
    }
    if (wants_profile) {
        ok &= make_profile(options, &dump, objects);
    }
    if (dump.header.flags & COUNTS_ARE_PARTIAL) {
        note("the counts are partial, since the guest ran more code than they "
             "had room for; raise the CPU's code-counts-limit, up to 2G");
        return false;
    }
    return ok && !work_is_cancelled();
}

int reports_make_from_file(const Options *options)
{
    g_autoptr(GBytes) counts = map_file(options->counts);
    GuestPlan plan = { .options = options };

    if (options->kernel) {
        plan.kernel = kernel_find(options->kernel);
    }
    added_symbols_open(&plan);
    reports_prepare(options);
    return reports_make(&plan, counts) ? EXIT_SUCCESS : EXIT_LAUNCHER;
}
