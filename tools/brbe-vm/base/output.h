/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Our stdout and stderr. Threads do the writing, since a reader may stall, and
 * the descriptors are not ours to make non-blocking.
 */
#ifndef BRBE_VM_OUTPUT_H
#define BRBE_VM_OUTPUT_H

#include <glib.h>
#include <stdbool.h>

/* How long an interrupted run waits for a reader */
#define READER_PATIENCE (2 * G_TIME_SPAN_SECOND)

/* Starts the writing threads. Before this call, writes are direct. */
void output_start(void);

/*
 * Whether stdout and stderr are one file, so that the order between them
 * matters. Call output_start() first.
 */
bool output_is_joined(void);

/*
 * Queues @data for @fd, which is stdout or stderr. Waits while a slow reader is
 * far behind, unless the run has been interrupted. Any thread may call this.
 */
void output_write(int fd, const void *data, size_t length);

/*
 * Shows @line, with no newline, on stderr until other output comes. NULL erases
 * the line. Once output_start() has run, this never waits for a reader.
 */
void output_set_status(const char *line);

/* The errno of the first write that failed, or 0. */
int output_error(void);

/*
 * Waits until all is written, but only for READER_PATIENCE once the run has
 * been interrupted. Returns false if some output was dropped or still waits.
 */
bool output_drain(void);

#endif
