/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

#include "base/terminal.h"
#include "plan/known-findings.h"
#include "report/places.h"

#define MARKER "profile-check: "
/* Of what is legal but doubtful, which never fails a run */
#define ADVICE_MARKER "profile-advice: "
#define PC_MARKER "PC 0x"
#define CALLERS_MARKER " Called from "
#define PHYSICAL_MARKER "(EL2, physical 0x"
/* It hides the findings after it, so no list may hide it. */
#define LAST_OF_ITS_RULE "will not be reported again"

#define MAX_HYPERVISOR_SIZE (16 << 20)

static const GPtrArray *known_list;
static bool shows_known;
static GQueue waiting;
static unsigned new_count;

void findings_start(const GPtrArray *known, bool show_known)
{
    known_list = known;
    shows_known = show_known;
}

bool findings_add(const char *line)
{
    const char *finding = strstr(line, MARKER) ?: strstr(line, ADVICE_MARKER);

    if (!finding || !strstr(finding, PC_MARKER)) {
        return false;
    }
    g_queue_push_tail(&waiting, g_strdup(finding));
    return true;
}

unsigned findings_waiting(void)
{
    return waiting.length;
}

unsigned findings_new(void)
{
    return new_count;
}

static uint64_t number_after(const char *text, const char *marker)
{
    const char *found = strstr(text, marker);

    return found ? g_ascii_strtoull(found + strlen(marker), NULL, 16) : 0;
}

/* KVM runs its nVHE code at an address of its own. */
static uint64_t linked_address(const char *finding, uint64_t pc)
{
    uint64_t physical = number_after(finding, PHYSICAL_MARKER);
    int64_t distance = (int64_t)(pc - number_after(finding, PC_MARKER));

    if (!physical || ABS(distance) > MAX_HYPERVISOR_SIZE) {
        return pc;
    }
    return places_linked_address(physical + distance) ?: pc;
}

static void describe_place(GPtrArray *lines, GPtrArray *functions, uint64_t pc,
                           const Place *place)
{
    g_autoptr(GArray) frames = source_file_frames(place->file,
                                                  place->address_in_file);
    guint count = MAX(frames->len, 1);

    for (guint i = 0; i < count; i++) {
        const SourceFrame *frame = frames->len ?
            &g_array_index(frames, SourceFrame, i) : NULL;
        bool outermost = i == count - 1;
        const char *name = (outermost ? place->symbol : frame->function) ?: "?";
        GString *line = g_string_new(NULL);

        if (i == 0) {
            g_string_printf(line, "  0x%" PRIx64 " is in %s", pc, name);
        } else {
            g_string_printf(line, "      inlined in %s", name);
        }
        if (outermost && place->module) {
            g_string_append_printf(line, " [%s]", place->module);
        }
        if (frame && frame->line) {
            g_string_append_printf(line, " at %s", frame->line);
        }
        g_ptr_array_add(lines, g_string_free(line, false));
        g_ptr_array_add(functions, g_strndup(name, strcspn(name, "+")));
    }
}

static void describe_callers(GPtrArray *lines, const char *finding)
{
    const char *list = strstr(finding, CALLERS_MARKER);
    g_auto(GStrv) callers =
        g_strsplit(list ? list + strlen(CALLERS_MARKER) : "", ",", -1);

    for (char **caller = callers; *caller; caller++) {
        g_autofree char *place = place_describe_with_line(
            g_ascii_strtoull(*caller, NULL, 16),
            strstr(finding, PHYSICAL_MARKER) ? 2 : 0);

        g_ptr_array_add(lines, g_strdup_printf("  %s %s", caller == callers ?
                        "called from" : "       from", place));
    }
}

static void print_finding(const char *finding)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    const char *callers = strstr(finding, CALLERS_MARKER);
    g_autoptr(GString) title =
        g_string_new_len(finding, callers ? callers - finding : -1);
    const char *rest = strchr(finding, ' ') + 1;
    g_autofree char *rule = g_strndup(rest, strcspn(rest, ":"));
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    for (rest = strstr(rest, PC_MARKER); rest;
         rest = strstr(rest + 1, PC_MARKER)) {
        uint64_t pc = number_after(rest, PC_MARKER);
        g_auto(Place) place = place_find(linked_address(finding, pc), 1);

        if (place.symbol) {
            describe_place(lines, functions, pc, &place);
        }
    }
    if (!known_list || strstr(finding, LAST_OF_ITS_RULE) ||
        !known_findings_match(known_list, rule, functions, finding)) {
        new_count += g_str_has_prefix(finding, MARKER);
    } else if (shows_known) {
        g_string_prepend(title, "(known) ");
    } else {
        return;
    }
    describe_callers(lines, finding);
    terminal_print_line(title->str);
    for (guint i = 0; i < lines->len; i++) {
        terminal_print_line(lines->pdata[i]);
    }
}

void findings_print(unsigned count)
{
    for (; count && waiting.length; count--) {
        g_autofree char *finding = g_queue_pop_head(&waiting);

        print_finding(finding);
    }
}
