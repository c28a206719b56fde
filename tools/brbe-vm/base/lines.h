/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a descriptor line by line from the main loop. */
#ifndef BRBE_VM_LINES_H
#define BRBE_VM_LINES_H

#include <stddef.h>

typedef struct LineReader LineReader;
typedef void LineHandler(const char *line);

/* Takes @fd over. A line longer than @max_length comes in pieces. */
LineReader *line_reader_new(int fd, size_t max_length, LineHandler *handler);

/* Handles what has arrived, an unfinished line included, and frees. */
void line_reader_finish(LineReader *reader);

#endif
