/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Judges a boot by how long its console is silent while the guest can run. */
#include "run/boot-watch.h"

#include <sched.h>
#include <string.h>
#include <sys/sysinfo.h>

#include "base/activity.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/util.h"
#include "report/console.h"

/* These limits count only the time that seconds_for_guest() gives. */
#define SILENT_SECONDS 120
#define FIRST_LINE_SECONDS 10
/* After kexec, another init may be running, which will never answer us. */
#define RESTART_SILENT_SECONDS 10
#define RESTART_SECONDS 120

/* When to say that a boot is slow for want of the host's CPUs */
#define SLOW_SECONDS 30
#define CROWDED_CPUS_PER_HOST_CPU 8

/* The size of Linux's struct page */
#define BYTES_PER_PAGE 64

typedef struct {
    const Options *options;
    const char **failure;
    double cpu_seconds;
    guint64 most_resident;
    unsigned long lines;
    double silence, total;
    bool is_restart;
    unsigned seconds;
} Watch;

static Watch current;
static guint timer;

/* How much of the last second each of the guest's CPUs could use */
static double seconds_for_guest(const Watch *watch, Activity now)
{
    double used = MAX(now.cpu_seconds - watch->cpu_seconds, 0);
    unsigned cpus = watch->options->cpus;

    if (!now.busy_threads) {
        return 1;
    }
    if (!qmp_is_serving()) {
        return 0;
    }
    /* The CPUs take turns on one thread. */
    if (!watch->options->host_time) {
        return used / cpus;
    }
    /* A broadcast TLBI wakes every CPU, so work takes longer with many CPUs. */
    return used / MAX(now.busy_threads, cpus / 4);
}

static const char *diagnose(const Watch *watch)
{
    /* --append may have silenced the kernel. */
    double limit = watch->lines || *watch->options->append ? SILENT_SECONDS :
                                                             FIRST_LINE_SECONDS;

    if (watch->is_restart) {
        return watch->silence < RESTART_SILENT_SECONDS &&
               watch->total < RESTART_SECONDS ? NULL :
               "a second kernel has not started the launcher's init; "
               RESTART_ADVICE;
    }
    if (watch->silence < limit) {
        return NULL;
    }
    if (!qmp_is_serving()) {
        return "QEMU is stuck before the guest's first instruction";
    }
    if (watch->lines) {
        return "the boot hangs: the console has been silent for "
               G_STRINGIFY(SILENT_SECONDS) " seconds or more";
    }
    return "the guest has printed nothing: its kernel or firmware is damaged, "
           "has too little memory, or lacks CONFIG_PRINTK or "
           "CONFIG_SERIAL_AMBA_PL011_CONSOLE";
}

static void warn_if_crowded(unsigned cpus)
{
    cpu_set_t host;

    if (sched_getaffinity(0, sizeof(host), &host) == 0 &&
        cpus / CPU_COUNT(&host) >= CROWDED_CPUS_PER_HOST_CPU) {
        note("warning: the boot is slow, since its %u CPUs share %d of the "
             "host's. Linux may report lockups, or spend all its time on "
             "timer ticks; if so, use fewer --cpus", cpus, CPU_COUNT(&host));
    }
}

static gboolean check_boot(gpointer data)
{
    Watch *watch = data;
    Activity now = activity_now(ALL_THREADS);
    /* Linux says nothing while it sets a large memory up. */
    bool is_filling_memory = now.resident_pages > watch->most_resident;
    double seconds = is_filling_memory ? 0 : seconds_for_guest(watch, now);

    watch->silence =
        watch->lines == console_line_count() ? watch->silence + seconds : 0;
    watch->total += seconds;
    watch->lines = console_line_count();
    watch->cpu_seconds = now.cpu_seconds;
    watch->most_resident = MAX(watch->most_resident, now.resident_pages);
    if (++watch->seconds == SLOW_SECONDS && watch->options->host_time) {
        warn_if_crowded(watch->options->cpus);
    }
    *watch->failure = diagnose(watch);
    return G_SOURCE_CONTINUE;
}

/* Returns the number in the setting that begins with @start, or 0. */
static unsigned configured_number(const Kernel *kernel, const char *start)
{
    for (char **line = kernel->settings; line && *line; line++) {
        if (g_str_has_prefix(*line, start)) {
            return g_ascii_strtoull(*line + strlen(start), NULL, 10) % 64;
        }
    }
    return 0;
}

/*
 * Fails if Linux's struct pages alone would use up the host's memory. Otherwise
 * the boot would go on until the host had no memory left.
 */
static void check_host_memory(const GuestPlan *plan)
{
    unsigned page_bits = configured_number(&plan->kernel, "CONFIG_PAGE_SHIFT=");
    unsigned address_bits = configured_number(&plan->kernel,
                                              "CONFIG_ARM64_VA_BITS=");
    /* Linux ignores memory beyond its linear map, half of its addresses. */
    guint64 usable = MIN((guint64)plan->options->mebibytes << 20,
                         (1ULL << address_bits) / 2);
    guint64 needed = (usable >> page_bits) * BYTES_PER_PAGE;
    struct sysinfo host;
    guint64 there_is;

    sysinfo(&host);
    there_is = ((guint64)host.totalram + host.totalswap) * host.mem_unit;
    if (page_bits && needed > there_is &&
        !any_matches(plan->options->append, "(^|\\s)mem=")) {
        fail("--memory is too large for this host: Linux would fill %"
             G_GUINT64_FORMAT " MiB just to describe its pages, and the host "
             "has %" G_GUINT64_FORMAT " MiB", needed >> 20, there_is >> 20);
    }
}

void boot_watch_start(const GuestPlan *plan, const char **failure)
{
    if (!*plan->options->qemu_args) {
        check_host_memory(plan);
    }
    current = (Watch) { .options = plan->options, .failure = failure };
    /* A debugger, or the user's QEMU options, may hold the guest up at will. */
    if (!plan->options->gdb && !*plan->options->qemu_args) {
        timer = g_timeout_add(1000, check_boot, &current);
    }
    if (!plan->options->gdb) {
        progress_begin("booting");
    }
}

void boot_watch_restart(const GuestPlan *plan, const char **failure)
{
    Activity now = activity_now(ALL_THREADS);

    current = (Watch) {
        .options = plan->options, .failure = failure, .is_restart = true,
        .cpu_seconds = now.cpu_seconds, .most_resident = now.resident_pages,
    };
    if (!plan->options->gdb) {
        timer = g_timeout_add(1000, check_boot, &current);
    }
}

void boot_watch_stop(void)
{
    g_clear_handle_id(&timer, g_source_remove);
    progress_end();
}
