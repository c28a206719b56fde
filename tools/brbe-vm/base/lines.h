/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a descriptor line by line from the main loop. */
#ifndef BRBE_VM_LINES_H
#define BRBE_VM_LINES_H

#include <stddef.h>

typedef struct LineReader LineReader;
typedef void LineHandler(const char *line);

/*
 * Takes @fd over, and calls @handler for each line, with CR, LF and NUL left
 * out. A line longer than @max_length comes in pieces. Free the reader with
 * line_reader_finish().
 */
LineReader *line_reader_new(int fd, size_t max_length, LineHandler *handler);

/*
 * Hands over all that has arrived, even an unfinished line. Then closes the
 * descriptor and frees @reader.
 */
void line_reader_finish(LineReader *reader);

#endif
