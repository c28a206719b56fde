/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's terminal: its size and mode, and printing to it safely. */
#ifndef BRBE_VM_TERMINAL_H
#define BRBE_VM_TERMINAL_H

#include <stdbool.h>

#include "base/protocol.h"

/* Whether stdin and stdout are a terminal, and we are in its foreground. */
bool terminal_is_ours(void);

/* Returns the size of stdout's terminal, or zeros if that is unknown. */
TerminalSize terminal_size(void);

/* Returns the width of stderr's terminal, or 0 if that is unknown. */
unsigned terminal_error_columns(void);

/* Puts stdin's terminal in raw mode, so that every key reaches the guest. */
void terminal_make_raw(void);

/* Undoes terminal_make_raw(). This is harmless if the terminal is not raw. */
void terminal_restore(void);

/*
 * Returns @text with \xNN for each byte that a terminal might obey. The caller
 * frees the copy.
 */
char *printable(const char *text);

/* Prints printable(@line) on stderr, with a line end that suits the mode. */
void terminal_print_line(const char *line);

/* Calls terminal_print_line() for each line of @text. */
void terminal_print_lines(const char *text);

#endif
