/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/boot-watch.h"

#include "base/activity.h"
#include "base/progress.h"
#include "report/console.h"

/* Both are on the guest's side: see seconds_for_guest(). */
#define SILENT_SECONDS 120
#define FIRST_LINE_SECONDS 10

typedef struct {
    const Options *options;
    const char **failure;
    Activity before;
    unsigned long lines;
    double silence;
} Watch;

static guint timer;

/* How much of the last second each of the guest's CPUs could use */
static double seconds_for_guest(const Watch *watch, Activity now)
{
    double used = MAX(now.cpu_seconds - watch->before.cpu_seconds, 0);

    if (!now.busy_threads) {
        return 1;
    }
    /* With --repeatable, the CPUs take turns on one thread. */
    return used / (watch->options->repeatable ? watch->options->cpus :
                                                now.busy_threads);
}

static gboolean check_boot(gpointer data)
{
    Watch *watch = data;
    Activity now = activity_now(ALL_THREADS);

    if (watch->lines != console_line_count()) {
        watch->silence = 0;
    } else if (now.resident_bytes <= watch->before.resident_bytes) {
        watch->silence += seconds_for_guest(watch, now);
    }
    watch->lines = console_line_count();
    watch->before = now;
    if (watch->lines && watch->silence >= SILENT_SECONDS) {
        *watch->failure = "the boot hangs: the console has been silent for "
                          G_STRINGIFY(SILENT_SECONDS) " seconds";
    } else if (!watch->lines && watch->silence >=
               (*watch->options->append ? SILENT_SECONDS :
                                          FIRST_LINE_SECONDS)) {
        *watch->failure = "the guest has printed nothing: its kernel or "
                          "firmware is damaged, has too little memory, or "
                          "lacks CONFIG_PRINTK or "
                          "CONFIG_SERIAL_AMBA_PL011_CONSOLE";
    }
    return G_SOURCE_CONTINUE;
}

void boot_watch_start(const GuestPlan *plan, const char **failure)
{
    static Watch watch;

    watch = (Watch) { .options = plan->options, .failure = failure };
    /* A debugger, or the user's QEMU options, may hold the guest up at will. */
    if (!plan->options->gdb && !*plan->options->qemu_args) {
        timer = g_timeout_add(1000, check_boot, &watch);
    }
    if (!plan->options->gdb) {
        progress_begin("booting");
    }
}

void boot_watch_stop(void)
{
    g_clear_handle_id(&timer, g_source_remove);
    progress_end();
}
