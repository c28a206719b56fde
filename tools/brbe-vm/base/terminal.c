/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Switches the terminal's mode, and escapes the text that we print. */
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

static bool is_harmless(gunichar c)
{
    /* Format characters can turn the direction of the text round. */
    return c == '\t' || (g_unichar_validate(c) && !g_unichar_iscntrl(c) &&
                         g_unichar_type(c) != G_UNICODE_FORMAT);
}

char *printable(const char *text)
{
    GString *result = g_string_new(NULL);

    while (*text) {
        gunichar c = g_utf8_get_char_validated(text, -1);

        if (is_harmless(c)) {
            g_string_append_unichar(result, c);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(result, "\\x%02x", (guchar)*text++);
        }
    }
    return g_string_free(result, false);
}

void terminal_print_line(const char *line)
{
    g_autofree char *safe = printable(line);
    g_autofree char *text =
        g_strconcat(safe, is_raw && isatty(STDERR_FILENO) ? "\r\n" : "\n",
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
