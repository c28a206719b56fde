/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Measures the activity of QEMU's threads, from /proc/PID/task. */
#include "base/activity.h"

#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"

/* Fields of /proc/PID/stat, as proc(5) numbers them */
enum { STATE = 3, USER_TIME = 14, SYSTEM_TIME = 15, RESIDENT_PAGES = 24 };

static GPid watched;

void activity_watch(GPid qemu)
{
    watched = qemu;
}

static double number_in(GStrv fields, unsigned field)
{
    return g_ascii_strtod(fields[field - STATE], NULL);
}

static void add_thread(Activity *activity, const char *tasks, const char *id)
{
    g_autofree char *path = g_build_filename(tasks, id, "stat", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) fields = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL) || !strchr(text, ')')) {
        return;
    }
    /* The thread's name, in brackets, may hold anything. */
    fields = g_strsplit(strrchr(text, ')') + strlen(") "), " ", -1);
    activity->busy_threads += *fields[0] == 'R' || *fields[0] == 'D';
    activity->cpu_seconds +=
        (number_in(fields, USER_TIME) + number_in(fields, SYSTEM_TIME)) /
        (double)sysconf(_SC_CLK_TCK);
    activity->resident_pages = (guint64)number_in(fields, RESIDENT_PAGES);
}

Activity activity_now(Threads threads)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", watched);
    g_autofree char *main_id = g_strdup_printf("%d", watched);
    g_autoptr(GDir) dir = g_dir_open(tasks, 0, NULL);
    Activity activity = { 0 };
    const char *id;

    while (dir && (id = g_dir_read_name(dir))) {
        if (threads == ALL_THREADS || g_str_equal(id, main_id)) {
            add_thread(&activity, tasks, id);
        }
    }
    return activity;
}

bool wait_while_busy(const bool *flag, Threads threads, unsigned idle_seconds)
{
    for (unsigned idle = 0; idle < idle_seconds;) {
        if (wait_for(flag, 1) || work_is_cancelled()) {
            break;
        }
        idle = activity_now(threads).busy_threads ? 0 : idle + 1;
    }
    return *flag;
}
