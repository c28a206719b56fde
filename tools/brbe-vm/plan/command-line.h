/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line as the user typed it, to be checked or printed again. */
#ifndef BRBE_VM_COMMAND_LINE_H
#define BRBE_VM_COMMAND_LINE_H

#include <glib.h>

/*
 * Call this first; the arguments must last for ever. @words are the program
 * and its options, @command is the guest's command, and @table tells which
 * options take a value.
 */
void command_line_keep(GStrv words, GStrv command, const GOptionEntry *table);

/*
 * Returns the first option, such as "--cpus", that is not in @allowed, or NULL.
 * The caller frees the name.
 */
char *command_line_find_other(const char *const *allowed);

/*
 * Returns the command line for one repeatable run with @seed, quoted for a
 * shell. Adds @cpu_opts unless that is NULL. The caller frees the line.
 */
GString *command_line_with_seed(guint64 seed, const char *cpu_opts);

#endif
