/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Maps a path that the guest used to the place where the host has that file. */
#ifndef PERF_VIEW_VIEW_H
#define PERF_VIEW_VIEW_H

#include <limits.h>
#include <stdbool.h>

/*
 * Whether this process is brbe-perf's perf. False in the pager, objdump and any
 * other program that inherits this library.
 */
bool view_is_active(void);

/*
 * Returns the path to use in place of @path: @path itself, @buffer with the
 * path of the guest's file, or "" to hide the file. @path may be NULL.
 */
const char *view_path(const char *path, char buffer[PATH_MAX]);

/* As view_path(), but also hides an ELF file that is not for Arm. */
const char *view_contents(const char *path, char buffer[PATH_MAX]);

#endif
