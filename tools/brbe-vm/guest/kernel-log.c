/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Picks the kernel's warnings out of /dev/kmsg. The console would not do: its
 * log level may hide warnings, and a restored guest printed its boot messages
 * in another run.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <syslog.h>
#include <unistd.h>

#include "guest.h"

#define MAX_LINES 1000
#define MAX_RECORD 8192
/* Few kinds of report mark their end, so a silence this long ends a report. */
#define REPORT_GAP_MICROSECONDS 1000000ULL

static int log_fd = -1;
static bool command_started;

/* The warnings so far. The boot's wait here until the command starts. */
static char *lines[MAX_LINES + 1];
static size_t line_count, sent_count;

/* WARN(), lockdep, the sanitizers, RCU stalls, lock-ups and hung tasks */
static bool starts_report(const char *text)
{
    static const char *const titles[] = {
        "[ cut here ]", "WARNING: ", "BUG: ", "UBSAN: ", "INFO: ",
    };

    for (size_t i = 0; i < ARRAY_SIZE(titles); i++) {
        if (strstr(text, titles[i])) {
            return true;
        }
    }
    return false;
}

/* Skip warnings outside a report: a slow machine causes some at random. */
static bool is_wanted(int level, unsigned long long time, const char *text)
{
    static unsigned long long report_end;

    if (level > LOG_WARNING) {
        return false;
    }
    if (starts_report(text) || time < report_end) {
        report_end =
            strstr(text, "[ end trace ") ? 0 : time + REPORT_GAP_MICROSECONDS;
        return true;
    }
    return command_started && level <= LOG_ERR;
}

/* A record is "PRIORITY,NUMBER,MICROSECONDS,...;TEXT", and perhaps more. */
static void handle_record(char *record)
{
    char *text = strchr(record, ';');
    unsigned long long time;
    int priority;

    if (!text || line_count > MAX_LINES ||
        sscanf(record, "%d,%*u,%llu", &priority, &time) != 2) {
        return;
    }
    *strchrnul(++text, '\n') = '\0';
    if (is_wanted(LOG_PRI(priority), time, text) &&
        asprintf(&lines[line_count], "[%5llu.%06llu] %s", time / 1000000,
                 time % 1000000, line_count < MAX_LINES ? text :
                 "(the rest is left out; --verbose shows all)") > 0) {
        line_count++;
    }
}

static void read_log(void)
{
    static char record[MAX_RECORD + 1];

    /* Bounded, since another CPU may write faster than we read. */
    for (int count = 0; count < 10 * MAX_LINES; count++) {
        ssize_t length = read(log_fd, record, MAX_RECORD);

        if (length > 0) {
            record[length] = '\0';
            handle_record(record);
        } else if (length == 0 || errno != EPIPE) {
            return;
        }
    }
}

int kernel_log_open(void)
{
    log_fd = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    read_log();
    return log_fd;
}

void kernel_log_forward(void)
{
    read_log();
    for (; sent_count < line_count; sent_count++) {
        channel_send(MSG_KERNEL_WARNING, lines[sent_count],
                     strlen(lines[sent_count]));
    }
}

void kernel_log_start(void)
{
    kernel_log_forward();
    command_started = true;
}
