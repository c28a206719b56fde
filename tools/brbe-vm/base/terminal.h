/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's terminal. */
#ifndef BRBE_VM_TERMINAL_H
#define BRBE_VM_TERMINAL_H

#include <stdbool.h>

#include "base/protocol.h"

/* Whether stdin and stdout are a terminal, and we are in its foreground. */
bool terminal_is_ours(void);

TerminalSize terminal_size(void);

/* Of stderr; 0 if that is unknown. */
unsigned terminal_error_columns(void);

/* Passes every key on, until terminal_restore(). */
void terminal_make_raw(void);
void terminal_restore(void);

/* With \xNN for each byte that a terminal might obey. The caller frees it. */
char *printable(const char *text);

/* To stderr, raw or not, and made printable. */
void terminal_print_line(const char *line);

/* The same for each line of @text. */
void terminal_print_lines(const char *text);

#endif
