/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Messages, and small helpers for files and programs. */
#ifndef BRBE_VM_UTIL_H
#define BRBE_VM_UTIL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { EXIT_FINDING = 123, EXIT_TIMEOUT = 124, EXIT_LAUNCHER = 125 };

void note(const char *format, ...) G_GNUC_PRINTF(1, 2);
G_NORETURN void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Like g_strerror(), but says what to do about a limit on the size of files. */
const char *write_error_text(int error);

/* The absolute path without links; fails, naming @option, if there is none. */
char *existing_path(const char *option, const char *path);

/* DIR/NAME if it exists, else NULL. */
char *find_in(const char *dir, const char *name);

/* The lines of a text file, or NULL if it cannot be read. */
GStrv read_lines(const char *path);

bool any_matches(GStrv texts, const char *pattern);

GBytes *map_file(const char *path);

bool bytes_contain(GBytes *bytes, const void *wanted, size_t length);

/* An anonymous file, so that nothing is left however we end. */
int memory_file(const void *data, size_t length);

/* A path by which this process can open @fd's file again */
char *descriptor_path(int fd);

/* Runs "TOOL -dc". Returns NULL if @data is damaged. */
GBytes *decompress(const char *tool, GBytes *data);

/* Appends @word, quoted if a shell would need that. */
void append_shell_word(GString *line, const char *word);

/* A line that changes whenever the file does. */
char *file_identity(const char *path);

#endif
