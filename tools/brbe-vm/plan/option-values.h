/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Converts and checks the value of a single option. On a bad value each of
 * these functions fails, with a message that names the option.
 */
#ifndef BRBE_VM_OPTION_VALUES_H
#define BRBE_VM_OPTION_VALUES_H

#include <glib.h>

/* Returns the decimal number in @text, which must be from 1 to @max. */
unsigned parse_number(const char *option, const char *text, unsigned max);

/* Returns the value of --seed, which is decimal, or hexadecimal after 0x. */
guint64 parse_seed(const char *text);

/* Returns the value of --timeout, in seconds. */
double parse_timeout(const char *text);

/* Returns the value of --memory, in MiB. */
unsigned parse_memory(const char *text);

/* Splits @lists at commas and white space. The caller frees the words. */
GStrv split_lists(GStrv lists);

/* Splits @texts as a shell would. The caller frees the words. */
GStrv split_words(const char *option, GStrv texts);

/*
 * Returns NAME=VALUE for each --env; the caller frees the list. A bare NAME
 * takes the host's value or, as with docker, stays unset if the host has none.
 */
GStrv resolve_variables(GStrv given);

/*
 * For --symbols: if @text is not a file and ends in @ADDRESS, in hexadecimal,
 * cuts that off, sets *@address and returns true.
 */
gboolean split_address(char *text, guint64 *address);

/* Frees *@path, which may be NULL, and replaces it with ~ or ~USER expanded. */
void expand_path(char **path);

/*
 * Like expand_path(), but *@path must be readable, and is made absolute. Given
 * a pipe, resolve_file() copies the data into the cache; resolve_path() fails.
 */
void resolve_file(const char *option, char **path);
void resolve_path(const char *option, char **path);

/* Calls resolve_path() on each of @paths, which must be directories. */
void resolve_directories(const char *option, GStrv paths);

#endif
