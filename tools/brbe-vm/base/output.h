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

/* Until this, writes are direct. */
void output_start(void);

/* Whether the two are one file, so that the order between them matters. */
bool output_is_joined(void);

/* Waits for a slow reader, unless the run has been interrupted. */
void output_write(int fd, const void *data, size_t length);

/*
 * Shows @line, with no newline, on stderr until other output comes. NULL erases
 * it. This never waits.
 */
void output_set_status(const char *line);

/* The errno of the first write that failed, or 0. */
int output_error(void);

/*
 * Waits until all is written, though not for long once the run has been
 * interrupted. Returns false if some was left out.
 */
bool output_drain(void);

#endif
