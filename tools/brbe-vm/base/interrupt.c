/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Catches signals and the time-out, and runs the main loop for a wait. */
#include "base/interrupt.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

/* Signals this close together count as one: timeout(1) sends two. */
#define ECHO_TIME G_TIME_SPAN_SECOND

static atomic_int first_signal;
static _Atomic gint64 signal_time;
static gint64 deadline = G_MAXINT64;
static GMainContext *main_context;
static gint64 acknowledged;     /* the time of interrupt_acknowledge(), or 0 */

void interrupt_as_if(int signal_number)
{
    gint64 now = g_get_monotonic_time();
    int none = 0;

    if (atomic_compare_exchange_strong(&first_signal, &none, signal_number) ||
        now - signal_time > ECHO_TIME) {
        signal_time = now;
    }
    /* The wake-up only writes to a descriptor, so it is safe in a handler. */
    g_main_context_wakeup(main_context);
}

static gboolean wake_up(gpointer unused)
{
    return G_SOURCE_REMOVE;
}

void interrupt_handle_with(void (*handler)(int))
{
    static const int numbers[] = { SIGHUP, SIGINT, SIGTERM };
    const struct sigaction action = {
        .sa_handler = handler,
        .sa_flags = SA_RESTART,
    };

    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction inherited;

        /* An ignored signal stays ignored, as nohup expects. */
        sigaction(numbers[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
}

int interrupt_end_by(int signal_number)
{
    sigaction(signal_number, &(struct sigaction) { .sa_handler = SIG_DFL },
              NULL);
    raise(signal_number);
    return 128 + signal_number;
}

void interrupt_watch(double timeout)
{
    main_context = g_main_context_default();
    sigaction(SIGPIPE, &(struct sigaction) { .sa_handler = SIG_IGN }, NULL);
    /* A plain handler, since the main loop may be held up by a slow reader. */
    interrupt_handle_with(interrupt_as_if);
    if (timeout > 0) {
        deadline = g_get_monotonic_time() + (gint64)(timeout * G_USEC_PER_SEC);
        g_timeout_add((guint)(timeout * 1000) + 1, wake_up, NULL);
    }
}

int interrupt_signal(void)
{
    return first_signal;
}

bool interrupt_timed_out(void)
{
    return g_get_monotonic_time() >= deadline;
}

bool interrupted(void)
{
    return first_signal || interrupt_timed_out();
}

void interrupt_acknowledge(void)
{
    acknowledged = g_get_monotonic_time();
}

bool work_is_cancelled(void)
{
    return acknowledged ? signal_time > acknowledged : interrupted();
}

static gboolean set_flag(gpointer flag)
{
    *(bool *)flag = true;
    return G_SOURCE_CONTINUE;
}

static bool run_loop(const bool *flag, double seconds, bool regardless)
{
    bool expired = false;
    guint timer = g_timeout_add((guint)(seconds * 1000), set_flag, &expired);

    while (!*flag && !expired && (regardless || !interrupted())) {
        g_main_context_iteration(NULL, true);
    }
    g_source_remove(timer);
    return *flag;
}

bool wait_for(const bool *flag, double seconds)
{
    return run_loop(flag, seconds, acknowledged != 0);
}

bool wait_regardless(const bool *flag, double seconds)
{
    return run_loop(flag, seconds, true);
}
