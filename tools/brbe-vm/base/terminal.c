/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "base/terminal.h"

#include <glib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/output.h"

static struct termios original;
static bool is_raw;

bool terminal_is_ours(void)
{
    return isatty(STDOUT_FILENO) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

TerminalSize terminal_size(void)
{
    struct winsize window = { 0 };

    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    return (TerminalSize) { .rows = window.ws_row, .columns = window.ws_col };
}

unsigned terminal_error_columns(void)
{
    struct winsize window = { 0 };

    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    return window.ws_col;
}

void terminal_make_raw(void)
{
    struct termios raw;

    if (tcgetattr(STDIN_FILENO, &original) == 0) {
        raw = original;
        cfmakeraw(&raw);
        is_raw = tcsetattr(STDIN_FILENO, TCSANOW, &raw) == 0;
    }
}

void terminal_restore(void)
{
    if (is_raw) {
        tcsetattr(STDIN_FILENO, TCSANOW, &original);
        is_raw = false;
    }
}

void terminal_print_line(const char *line)
{
    g_autofree char *text =
        g_strconcat(line, is_raw && isatty(STDERR_FILENO) ? "\r\n" : "\n",
                    NULL);

    output_write(STDERR_FILENO, text, strlen(text));
}

void terminal_print_lines(const char *text)
{
    while (*text) {
        g_autofree char *line = g_strndup(text, strcspn(text, "\n"));

        terminal_print_line(line);
        text += strlen(line);
        text += *text == '\n';
    }
}
