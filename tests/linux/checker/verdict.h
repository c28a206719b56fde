/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the checkers share: the command line, the input and its faults. */
#ifndef VERDICT_H
#define VERDICT_H

#include <glib.h>
#include <stdbool.h>

/* Parse "[OPTION...] PROGRAM" and disassemble PROGRAM, or exit. */
void start_checker(int argc, char **argv, const char *summary,
                   const GOptionEntry *options);

/* Hand @check each line of stdin, which it may cut up. */
void for_each_line(void (*check)(char *line));

/* Count an error unless @holds. Only the first few are printed. */
void expect(bool holds, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Print the number of errors and return the exit status. */
int verdict(void);

#endif
