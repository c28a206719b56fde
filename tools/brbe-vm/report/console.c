/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the console's last lines, and searches them for a crash's cause. */
#include "report/console.h"

#include <string.h>

#include "base/protocol.h"
#include "base/terminal.h"
#include "base/util.h"

#define MAX_LINE_LENGTH 1024
#define KEPT_LINES 200
#define USUAL_LINES 20

static char *kept[KEPT_LINES];
static unsigned long line_count;
static unsigned long crash_line = G_MAXULONG;
static char *failure;
static bool echoing, restarting, has_restarted;

static const char *after(const char *line, const char *marker)
{
    const char *found = strstr(line, marker);

    return found ? found + strlen(marker) : NULL;
}

static const char *advice_for(const char *panic)
{
    if (strstr(panic, "mount root") || strstr(panic, "No working init")) {
        return has_restarted ? " (" RESTART_ADVICE ")" :
               " (it needs CONFIG_BLK_DEV_INITRD and CONFIG_BINFMT_ELF)";
    }
    if (strstr(panic, "deadlocked on memory") ||
        strstr(panic, "Failed to allocate")) {
        return " (give it more with --memory)";
    }
    return "";
}

static void look_for_failure(const char *line)
{
    const char *panic = after(line, "Kernel panic - not syncing: ");
    const char *init = after(line, INIT_FAILURE);

    if (panic || strstr(line, "Internal error: ")) {
        crash_line = MIN(crash_line, line_count);
    }
    restarting |= strstr(line, "kexec_core: Starting new kernel") ||
                  (crash_line != G_MAXULONG &&
                   strstr(line, "Starting crashdump kernel"));
    if (failure) {
        return;
    }
    if (init) {
        failure = g_strdup(init);
    } else if (panic) {
        failure = g_strconcat(strstr(line, KVM_CONSOLE_PREFIX) ? "the KVM " :
                              "the ", "guest's kernel panicked: ", panic,
                              advice_for(panic), NULL);
    }
}

static void on_line(const char *line)
{
    if (echoing) {
        terminal_print_line(line);
    }
    look_for_failure(line);
    g_free(kept[line_count % KEPT_LINES]);
    kept[line_count++ % KEPT_LINES] = g_strdup(line);
}

LineReader *console_watch(int fd, bool echo)
{
    echoing = echo;
    return line_reader_new(fd, MAX_LINE_LENGTH, on_line);
}

unsigned long console_line_count(void)
{
    return line_count;
}

void console_pass_warning(const char *line)
{
    static bool announced;

    if (echoing) {
        return;
    }
    if (!announced) {
        announced = true;
        note("the guest's kernel reports:");
    }
    terminal_print_line(line);
}

const char *console_failure(void)
{
    return failure;
}

bool console_shows_restart(void)
{
    return restarting;
}

void console_begin_boot(void)
{
    if (crash_line != G_MAXULONG) {
        console_print_end();
    }
    crash_line = G_MAXULONG;
    g_clear_pointer(&failure, g_free);
    restarting = false;
    has_restarted = true;
}

void console_print_end(void)
{
    /* An oops says what went wrong in the lines before its title. */
    unsigned long anchor = MIN(crash_line, line_count);
    unsigned long count = line_count - anchor + MIN(anchor, USUAL_LINES);

    if (echoing || !count) {
        return;
    }
    note("the end of the guest's console:");
    for (count = MIN(count, KEPT_LINES); count; count--) {
        g_autofree char *line =
            g_strconcat("  ", kept[(line_count - count) % KEPT_LINES], NULL);

        terminal_print_line(line);
    }
}
