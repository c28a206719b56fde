/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One line that shows long work going on, if stderr is a terminal. */
#ifndef BRBE_VM_PROGRESS_H
#define BRBE_VM_PROGRESS_H

#include <glib.h>

/*
 * Names the work in hand, in place of any earlier work. The line appears only
 * once work has gone on for a second.
 */
void progress_begin(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Adds a percentage to the line, which otherwise shows only the time taken. */
void progress_set(size_t done, size_t total);

/* Erases the line. This is harmless if no work has begun. */
void progress_end(void);

#endif
