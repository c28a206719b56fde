/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One line that shows long work going on, if stderr is a terminal. */
#ifndef BRBE_VM_PROGRESS_H
#define BRBE_VM_PROGRESS_H

#include <glib.h>

/* Names the work, in place of any before it. Short work shows nothing. */
void progress_begin(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Without this, the line shows only how long the work has taken. */
void progress_set(size_t done, size_t total);

void progress_end(void);

#endif
