/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Messages, and small helpers for files and programs. */
#ifndef BRBE_VM_UTIL_H
#define BRBE_VM_UTIL_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { EXIT_FINDING = 123, EXIT_TIMEOUT = 124, EXIT_LAUNCHER = 125 };

/* Prints a message on stderr, after "brbe-vm: ". Adds the newline. */
void note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/*
 * Restores the terminal, prints as note() does, and exits with EXIT_LAUNCHER.
 * Wherever a comment says that a function "fails", the function calls fail().
 */
G_NORETURN void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Like g_strerror(), but says what to do about a limit on the size of files. */
const char *write_error_text(int error);

/*
 * Returns @path made absolute and without links; the caller frees the result.
 * Fails, naming @option, if the file cannot be read.
 */
char *existing_path(const char *option, const char *path);

/* Whether @path is @dir or lies in it. Neither may hold links or dots. */
bool path_contains(const char *dir, const char *path);

/* Returns @dir/@name, which the caller frees, or NULL if it does not exist. */
char *find_in(const char *dir, const char *name);

/*
 * Returns the lines of a text file, without trailing white space, or NULL if
 * @path is NULL or cannot be read. The caller frees the lines.
 */
GStrv read_lines(const char *path);

/* Whether the regular expression @pattern matches in any of @texts. */
bool any_matches(GStrv texts, const char *pattern);

/* Maps a regular file read-only, or fails. The caller releases the bytes. */
GBytes *map_file(const char *path);

/* Whether the @length bytes at @wanted occur in @bytes. */
bool bytes_contain(GBytes *bytes, const void *wanted, size_t length);

/* Returns @length bytes in hexadecimal. The caller frees the text. */
char *hex_of(const uint8_t *bytes, size_t length);

/*
 * Returns an anonymous file that holds @data, positioned at its start, or
 * fails. Such a file is never left behind. The caller closes the descriptor.
 */
int memory_file(const void *data, size_t length);

/* Returns a path by which we can open @fd's file again. The caller frees it. */
char *descriptor_path(int fd);

/*
 * Runs "@tool -dc" on @data. Returns the output, which the caller releases, or
 * NULL if @data is damaged. Fails if @tool cannot run or cannot write.
 */
GBytes *decompress(const char *tool, GBytes *data);

/* Appends @word to @line, after a space and quoted if either is needed. */
void append_shell_word(GString *line, const char *word);

/*
 * Returns a line of text that changes whenever the file does: its path, inode,
 * size and ctime. The file need not exist. The caller frees the line.
 */
char *file_identity(const char *path);

#endif
