/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that an option names, which may be a pipe. */
#ifndef BRBE_VM_INPUT_FILE_H
#define BRBE_VM_INPUT_FILE_H

#include <glib.h>
#include <stdbool.h>

/*
 * Returns the contents of @path, which the caller frees. Fails, naming @option,
 * if the file is unreadable or holds more than @max_mib.
 */
GString *input_file_read(const char *option, const char *path,
                         unsigned max_mib);

/* Whether @path is a pipe or an unlinked file, which QEMU could not open. */
bool input_file_is_fleeting(const char *path);

/*
 * Returns the absolute path of the file or, if the file is fleeting, of a copy
 * in the cache. Fails, naming @option, on an error. The caller frees the path.
 */
char *input_file_keep(const char *option, const char *path);

#endif
