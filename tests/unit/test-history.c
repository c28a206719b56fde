/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Folding, and call stacks, of small histories. */
#include "history/calls.h"
#include "history/fold.h"

/*
 * Folds a history in which each letter is a branch. The result gives a loop as
 * its count, with dots for nesting.
 */
static char *folded(const char *letters, size_t wanted)
{
    size_t count = strlen(letters);
    g_autofree HistoryRecord *records = g_new0(HistoryRecord, count);
    g_autofree uint32_t *frames = NULL;
    g_autoptr(GArray) lines = NULL;
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        records[i].source = letters[i];
    }
    frames = calls_find_frames(records, count);
    lines = history_lines(records, frames, count, wanted, true);
    for (guint i = 0; i < lines->len; i++) {
        const HistoryLine *line = &g_array_index(lines, HistoryLine, i);

        g_string_append_printf(text, "%s%.*s", i ? " " : "", line->loops,
                               "...");
        if (line->times) {
            g_string_append_printf(text, "%u", line->times);
        } else {
            g_string_append_c(text, letters[line->record]);
        }
    }
    return g_string_free(text, false);
}

static void test_folding(void)
{
    static const struct {
        const char *letters, *lines;
        size_t wanted;
    } cases[] = {
        { "", "", 9 },
        { "abc", "a b c", 9 },
        { "abc", "b c", 2 },
        { "abbbc", "a 3 .b c", 9 },
        { "abcbcbd", "a 2 .b .c b d", 9 },
        { "xabacabacy", "x 2 .a .b .a .c y", 9 },
        { "xabbabbbbabbby", "x 3 .a .3 ..b y", 9 },
        { "xabcabc", "2 .c", 1 },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *lines = folded(cases[i].letters, cases[i].wanted);

        g_assert_cmpstr(lines, ==, cases[i].lines);
    }
}

static void test_long_loop(void)
{
    g_autofree char *letters = g_strnfill(3000001, 'b');
    g_autofree char *lines = NULL;

    letters[0] = 'a';
    lines = folded(letters, 9);
    g_assert_cmpstr(lines, ==, "a 3000000 .b");
}

#define CALL(from) { from, 0x9000, HISTORY_DIRECT_CALL }
#define RETURN(to) { 0x9000, to, HISTORY_RETURN }
#define AT(kind, from_el, to_el) (kind | (from_el) << 7 | (to_el) << 5)

static void test_frames(void)
{
    static const struct {
        HistoryRecord record;
        uint32_t frame;
    } steps[] = {
        { RETURN(0x50), NO_FRAME },     /* its call is before the history */
        { CALL(0x100), 1 },
        { CALL(0x200), 2 },
        { RETURN(0x204), 1 },
        { CALL(0x300), 4 },             /* this task goes to sleep, */
        { RETURN(0x70), NO_FRAME },     /* a new one starts, */
        { { 0x10, 0x20, AT(HISTORY_ERET, 1, 0) }, NO_FRAME },
        { { 0x24, 0x400, AT(HISTORY_CALL, 0, 1) }, 7 },
        { CALL(0x500), 8 },
        { RETURN(0x304), 1 },           /* and the first goes on */
        { { 0x600, 0x200, AT(HISTORY_DATA_FAULT, 1, 1) }, 10 },
        { { 0x10, 0x7f0, AT(HISTORY_ERET, 1, 1) }, 1 },     /* to a fix-up */
        { { 0x604, 0x400, AT(HISTORY_TRAP, 1, 3) }, 12 },
        { { 0x10, 0x200, AT(HISTORY_ERET, 3, 1) }, 12 },    /* handed down */
        { RETURN(0x1234), 12 },         /* to nowhere */
        { { 0x1234, 0x200, AT(HISTORY_INSN_FAULT, 1, 1) }, 15 },
        { CALL(0x700), 16 },
        { { 99, 0, HISTORY_GAP }, 15 }, /* its return is left out */
        { CALL(0x700), 18 },
        { { 0, 0, HISTORY_RESET }, NO_FRAME },
        { RETURN(0x504), NO_FRAME },
    };
    HistoryRecord records[G_N_ELEMENTS(steps)];
    g_autofree uint32_t *frames = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        records[i] = steps[i].record;
    }
    frames = calls_find_frames(records, G_N_ELEMENTS(records));
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_assert_cmpuint(frames[i], ==, steps[i].frame);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/folding", test_folding);
    g_test_add_func("/history/long-loop", test_long_loop);
    g_test_add_func("/history/frames", test_frames);
    return g_test_run();
}
