/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Turns the PROFILE_FINDING events of target-arm-brbe/monitor/brbe.json into
 * text. A finding's first line is the same as QEMU's own, without the callers.
 */
#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

#include "base/terminal.h"
#include "plan/known-findings.h"
#include "report/places.h"

#define MAX_HYPERVISOR_SIZE (16 << 20)

static const GPtrArray *known_list;
static bool shows_known;
static GQueue waiting;      /* of each event's data */
static unsigned new_count;

void findings_start(const GPtrArray *known, bool show_known)
{
    known_list = known;
    shows_known = show_known;
}

void findings_add(json_object *data)
{
    g_queue_push_tail(&waiting, json_object_get(data));
}

unsigned findings_waiting(void)
{
    return waiting.length;
}

unsigned findings_new(void)
{
    return new_count;
}

/*
 * KVM's nVHE code does not run where it was linked. The finding's physical PC
 * leads to the link address of any @pc that is in the same image.
 */
static uint64_t linked_address(json_object *finding, uint64_t pc)
{
    uint64_t physical = json_number(finding, "physical-pc");
    int64_t distance = (int64_t)(pc - json_number(finding, "pc"));

    if (!physical || ABS(distance) > MAX_HYPERVISOR_SIZE) {
        return pc;
    }
    return places_linked_address(physical + distance) ?: pc;
}

/* Adds a line and a name for @place's function and for each one inlined. */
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

static void describe_pc(GPtrArray *lines, GPtrArray *functions,
                        json_object *finding, const char *member)
{
    uint64_t pc = json_number(finding, member);
    g_auto(Place) place = place_find(linked_address(finding, pc), 1);

    if (place.symbol) {
        describe_place(lines, functions, pc, &place);
    }
}

static void describe_callers(GPtrArray *lines, json_object *finding)
{
    json_object *callers = json_object_object_get(finding, "callers");

    for (size_t i = 0; i < json_length(callers); i++) {
        g_autofree char *place = place_describe_with_line(
            json_object_get_uint64(json_object_array_get_idx(callers, i)),
            json_has(finding, "physical-pc") ? 2 : 0);

        g_ptr_array_add(lines, g_strdup_printf("  %s %s", i ? "       from" :
                                               "called from", place));
    }
}

static GString *make_title(json_object *finding)
{
    GString *title = g_string_new(NULL);

    g_string_printf(title, "%s: %s: CPU %" PRIu64 ", PC 0x%" PRIx64 ": %s",
                    json_flag(finding, "advice") ? "profile-advice" :
                                                   "profile-check",
                    json_text(finding, "rule") ?: "?",
                    json_number(finding, "cpu-index"),
                    json_number(finding, "pc"),
                    json_text(finding, "message") ?: "?");
    if (json_flag(finding, "last")) {
        g_string_append(title, " This rule will not be reported again.");
    }
    if (json_has(finding, "physical-pc")) {
        g_string_append_printf(title, " (EL2, physical 0x%" PRIx64 ")",
                               json_number(finding, "physical-pc"));
    }
    return title;
}

static bool is_known(json_object *finding, const GPtrArray *functions,
                     const char *title)
{
    /* A rule's last report warns that others are hidden, so it never passes. */
    return known_list && !json_flag(finding, "last") &&
           known_findings_match(known_list, json_text(finding, "rule") ?: "?",
                                functions, title);
}

static void print_finding(json_object *finding)
{
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) title = make_title(finding);

    describe_pc(lines, functions, finding, "pc");
    if (json_has(finding, "other-pc")) {
        describe_pc(lines, functions, finding, "other-pc");
    }
    if (!is_known(finding, functions, title->str)) {
        new_count += !json_flag(finding, "advice");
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
        g_autoptr(json_object) finding = g_queue_pop_head(&waiting);

        print_finding(finding);
    }
}
