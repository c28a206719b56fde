/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the host keeps what the guest knew by a path. */
#ifndef PERF_VIEW_VIEW_H
#define PERF_VIEW_VIEW_H

#include <limits.h>
#include <stdbool.h>

/* False in the pager, objdump and whatever else inherits this library. */
bool view_is_active(void);

/* Returns @path, @buffer, or a path at which there is nothing. */
const char *view_path(const char *path, char buffer[PATH_MAX]);

/* Likewise, and there is nothing in place of a program that is not Arm's. */
const char *view_contents(const char *path, char buffer[PATH_MAX]);

#endif
