/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes --history-out: a track for each CPU, with a span for each call. */
#include "report/trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/result-file.h"
#include "base/terminal.h"
#include "base/util.h"
#include "report/history.h"
#include "report/places.h"

/* Viewers count microseconds, and here an instruction takes a nanosecond. */
#define INSNS_PER_TICK 1000

#define RECORDS_PER_CHECK (1 << 14)

static ResultFile *result;

typedef struct {
    FILE *file;
    const History *history;
    GHashTable *names;          /* JSON strings, by a frame's target and kind */
    uint32_t open[MAX_CALL_DEPTH];
    unsigned depth;
    uint64_t time;
} Track;

static char *make_name(const HistoryRecord *call)
{
    HistoryKind kind = history_kind(call);
    g_autofree char *name = history_is_exception(kind) ?
        g_strdup_printf("%s to EL%u", kind == HISTORY_CALL ? "system call" :
                        history_kind_name(kind), history_target_el(call)) :
        place_describe(call->target, history_target_el(call));
    g_autoptr(GString) text = g_string_new(name);
    g_autoptr(json_object) json = NULL;

    if (g_str_has_suffix(text->str, "+0x0")) {
        g_string_truncate(text, text->len - strlen("+0x0"));
    }
    g_string_replace(text, "+0x0 [", " [", 1);
    json = json_object_new_string(text->str);
    return g_strdup(json_object_to_json_string(json));
}

static void write_event(const Track *track, char phase, uint32_t frame)
{
    const HistoryRecord *call = &track->history->records[frame];
    /* Exceptions of several kinds share a vector, whose low bits are 0. */
    gpointer key = GSIZE_TO_POINTER(call->target ^
        (history_is_exception(history_kind(call)) ? history_kind(call) * 2 + 1 :
                                                    0));

    if (!g_hash_table_contains(track->names, key)) {
        g_hash_table_insert(track->names, key, make_name(call));
    }
    fprintf(track->file, ",\n{\"ph\":\"%c\",\"pid\":0,\"tid\":%u,\"ts\":%"
            PRIu64 ".%03u,\"name\":%s}", phase, track->history->cpu,
            track->time / INSNS_PER_TICK,
            (unsigned)(track->time % INSNS_PER_TICK),
            (char *)g_hash_table_lookup(track->names, key));
}

/* Closes and opens frames until @frame is the innermost. */
static void move_to(Track *track, uint32_t frame)
{
    uint32_t to_open[MAX_CALL_DEPTH];
    unsigned count = 0;

    /* A frame is always newer than those around it. */
    while (track->depth || (frame != NO_FRAME && count < MAX_CALL_DEPTH)) {
        uint32_t top = track->depth ? track->open[track->depth - 1] : NO_FRAME;

        if (top == frame) {
            break;
        }
        if (track->depth &&
            (frame == NO_FRAME || top > frame || count == MAX_CALL_DEPTH)) {
            write_event(track, 'E', track->open[--track->depth]);
        } else {
            to_open[count++] = frame;
            frame = calls_frame_before(track->history->frames, frame);
        }
    }
    while (count && track->depth < MAX_CALL_DEPTH) {
        track->open[track->depth] = to_open[--count];
        write_event(track, 'B', track->open[track->depth++]);
    }
}

/* Stops early if the work is cancelled or @file fails. */
static void write_track(FILE *file, const History *history, size_t most)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL,
                                                        g_free);
    Track track = { .file = file, .history = history, .names = names };
    size_t first = history->count - MIN(history->count, most);
    uint64_t last_insns = 0;

    fprintf(file, ",\n{\"ph\":\"M\",\"pid\":0,\"tid\":%u,\"name\":"
            "\"thread_name\",\"args\":{\"name\":\"CPU %u\"}}", history->cpu,
            history->cpu);
    for (size_t i = first; i < history->count; i++) {
        uint64_t insns = history_insns(&history->records[i]);
        /* Leave out frames beyond the limit, as in a loop of exceptions. */
        bool too_deep = track.depth == MAX_CALL_DEPTH && history->frames[i] >
                        track.open[MAX_CALL_DEPTH - 1] &&
                        history->frames[i] != NO_FRAME;

        if (i % RECORDS_PER_CHECK == 0) {
            if (work_is_cancelled() || ferror(file)) {
                return;
            }
            progress_set(i - first, history->count - first);
        }
        /* A reset starts the count of instructions again. */
        track.time += i == first || insns < last_insns ? 0 : insns - last_insns;
        last_insns = insns;
        if (!too_deep) {
            move_to(&track, history->frames[i]);
        }
    }
    track.time++;
    move_to(&track, NO_FRAME);
}

void trace_check_file(const Options *options)
{
    result = result_file_open("--history-out", options->history_out);
}

/* Returns false if a track is missing for any cause but @file's failure. */
static bool write_tracks(FILE *file, const Options *options)
{
    fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n{\"ph\":\"M\","
          "\"pid\":0,\"name\":\"process_name\",\"args\":{\"name\":\"guest\"}}",
          file);
    for (unsigned cpu = 0; cpu < options->cpus && !ferror(file); cpu++) {
        g_autoptr(History) history = NULL;

        progress_begin("writing the trace of CPU %u", cpu);
        places_read_modules();
        history = history_fetch(cpu);
        if (history) {
            write_track(file, history, options->history);
        }
        if (!history || work_is_cancelled()) {
            return false;
        }
    }
    fputs("\n]}\n", file);
    return true;
}

bool trace_write(const Options *options, unsigned cpus)
{
    bool written = false;

    /* Leave raw mode, so that Ctrl-C can cancel the writing. */
    terminal_restore();
    /* The CPUs stand still, so that all tracks end at one moment. */
    if (cpus && qmp_execute("stop", NULL) &&
        write_tracks(result_file_draft(result), options)) {
        written = result_file_commit(result);
    } else {
        note("--history-out: '%s' is left as it was, since %s",
             options->history_out, work_is_cancelled() ? "a signal came" :
                                   "QEMU gave no history");
    }
    progress_end();
    if (cpus) {
        qmp_send("cont", NULL);
    }
    return written;
}
