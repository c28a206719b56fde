/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds a crash in a branch history, and reports what led to the crash. */
#include "report/path.h"

#include <inttypes.h>

#include "base/progress.h"
#include "history/fold.h"
#include "report/history.h"
#include "report/places.h"
#include "report/syndrome.h"

#define MAX_CALLS 12
#define LINES_OF_CULPRIT 20
#define LINES_OF_OTHERS 10

/* A handler that has run for fewer records may yet return. */
#define STUCK_RECORDS 10000

typedef enum { END_OF_HISTORY, END_AT_PANIC, END_AT_FAULT } Cause;

typedef struct {
    Cause cause;
    size_t last;        /* the index of the last record to report */
} Ending;

static size_t find_panic(const History *history)
{
    uint64_t entries[] = {
        places_address_of("panic"), places_address_of("vpanic"),
    };

    for (size_t i = 0; i < history->count; i++) {
        const HistoryRecord *record = &history->records[i];

        if (record->target && history_kind(record) < HISTORY_ERET &&
            (record->target == entries[0] || record->target == entries[1])) {
            return i;
        }
    }
    return history->count;
}

/*
 * Returns the outermost fault that is still open at @frame, since any other
 * fault came of that first fault. Faults from EL0 do not count.
 */
static uint32_t find_open_fault(const History *history, uint32_t frame)
{
    uint32_t fault = NO_FRAME;

    for (; frame != NO_FRAME;
         frame = calls_frame_before(history->frames, frame)) {
        const HistoryRecord *record = &history->records[frame];

        if (history_has_syndrome(history_kind(record)) &&
            history_kind(record) != HISTORY_CALL && history_source_el(record)) {
            fault = frame;
        }
    }
    return fault;
}

static Ending find_ending(const History *history, bool has_stopped)
{
    size_t panic = find_panic(history);
    bool panicked = panic < history->count;
    size_t last = panicked ? panic : history->count - 1;
    uint32_t fault = find_open_fault(history, history->frames[last]);

    if (fault != NO_FRAME &&
        (panicked || has_stopped || last - fault > STUCK_RECORDS)) {
        return (Ending) { END_AT_FAULT, fault };
    }
    return (Ending) { panicked ? END_AT_PANIC : END_OF_HISTORY, last };
}

static void report_cause(GString *report, const History *history, Ending ending)
{
    const HistoryRecord *last = &history->records[ending.last];

    g_string_append_printf(report, "brbe-vm: CPU %u ", history->cpu);
    if (ending.cause == END_AT_FAULT) {
        g_autofree char *syndrome = syndrome_describe(last[1].source);

        g_string_append_printf(report, "took an exception to EL%u: %s (ESR 0x%"
                               PRIx64 ", FAR 0x%" PRIx64 "), ",
                               history_target_el(last), syndrome,
                               last[1].source, last[1].target);
    } else {
        g_string_append(report, ending.cause == END_AT_PANIC ? "called panic " :
                                                               "was last ");
    }
    g_string_append(report, "in:\n");
}

static void report_call(GString *report, unsigned *number, uint64_t address,
                        unsigned el)
{
    g_autofree char *place = place_describe_with_line(address, el);

    g_string_append_printf(report, "  #%-2u %s\n", (*number)++, place);
}

/*
 * Whether a return or a jump went straight to the faulting address. Such a
 * branch leaves no call on the stack to show who made it.
 */
static bool jumped_into_fault(const History *history, size_t fault)
{
    const HistoryRecord *record = &history->records[fault];

    return fault && record[-1].target == record->source &&
           (history_kind(record) == HISTORY_INSN_FAULT ||
            history_kind(record) == HISTORY_ALIGNMENT) &&
           history->frames[fault - 1] != fault - 1;
}

static void report_calls(GString *report, const History *history, Ending ending)
{
    const HistoryRecord *last = &history->records[ending.last];
    uint32_t frame = history->frames[ending.last];
    unsigned number = 0;

    if (ending.cause == END_OF_HISTORY) {
        last -= history_kind(last) == HISTORY_SYNDROME;
        if (history_is_transfer(history_kind(last))) {
            report_call(report, &number, last->target, history_target_el(last));
        }
    } else {
        report_call(report, &number, last->source, history_source_el(last));
        frame = calls_frame_before(history->frames, ending.last);
    }
    if (ending.cause == END_AT_FAULT &&
        jumped_into_fault(history, ending.last)) {
        report_call(report, &number, last[-1].source,
                    history_source_el(&last[-1]));
    }
    for (; frame != NO_FRAME && number < MAX_CALLS;
         frame = calls_frame_before(history->frames, frame)) {
        const HistoryRecord *call = &history->records[frame];

        report_call(report, &number, call->source, history_source_el(call));
        if (history_is_exception(history_kind(call))) {
            g_string_truncate(report, report->len - 1);
            g_string_append_printf(report, " (%s)\n",
                                   history_kind_name(history_kind(call)));
        }
    }
}

static void report_line(GString *report, const HistoryRecord *record,
                        const HistoryLine *line)
{
    g_autofree char *indentation = history_indentation(line->loops,
                                                       line->depth);
    HistoryKind kind = history_kind(record);

    g_string_append_printf(report, "  %-13s %s",
                           line->times ? "loop" : history_kind_name(kind),
                           indentation);
    if (line->times) {
        g_string_append_printf(report, "%u times:", line->times);
    } else if (kind == HISTORY_GAP) {
        g_string_append_printf(report, "%" PRIu64 " more records of the loop",
                               record->source);
    } else if (history_is_transfer(kind)) {
        g_autofree char *source = place_describe(record->source,
                                                 history_source_el(record));
        g_autofree char *target = place_describe(record->target,
                                                 history_target_el(record));

        g_string_append_printf(report, "%s -> %s", source, target);
    }
    g_string_append_c(report, '\n');
}

static void report_cpu(GString *report, const History *history, Ending ending,
                       size_t wanted)
{
    g_autoptr(GArray) lines = history_lines(history->records, history->frames,
                                            ending.last + 1, wanted, true);

    report_cause(report, history, ending);
    report_calls(report, history, ending);
    g_string_append(report, "brbe-vm: its last branches to there, oldest "
                    "first:\n");
    for (guint i = 0; i < lines->len; i++) {
        const HistoryLine *line = &g_array_index(lines, HistoryLine, i);

        report_line(report, &history->records[line->record], line);
    }
}

bool path_report(GString *report, unsigned cpus, bool has_stopped)
{
    g_autoptr(GString) others = g_string_new(NULL);
    bool has_cause = false;

    for (unsigned cpu = 0; cpu < cpus; cpu++) {
        g_autoptr(History) history = NULL;
        Ending ending;

        progress_set(cpu, cpus);
        history = history_fetch(cpu);
        if (!history) {
            return cpu > 0;
        }
        if (!history->count) {
            continue;
        }
        ending = find_ending(history, has_stopped);
        has_cause |= ending.cause != END_OF_HISTORY;
        if (ending.cause != END_OF_HISTORY || cpus == 1) {
            report_cpu(report, history, ending, LINES_OF_CULPRIT);
        } else {
            report_cpu(others, history, ending, LINES_OF_OTHERS);
        }
    }
    g_string_append(report, others->str);
    if (has_stopped && !has_cause) {
        g_string_append(report, "brbe-vm: the history holds no open fault and "
                        "no panic; --history=16M reaches further back\n");
    }
    return true;
}
