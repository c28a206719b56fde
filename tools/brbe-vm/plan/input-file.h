/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that an option names, which may be a pipe. */
#ifndef BRBE_VM_INPUT_FILE_H
#define BRBE_VM_INPUT_FILE_H

#include <glib.h>
#include <stdbool.h>

/* Fails, naming @option, if it is unreadable or holds more than @max_mib. */
GString *input_file_read(const char *option, const char *path,
                         unsigned max_mib);

/* Whether it is a pipe, or else has no name by which QEMU could open it. */
bool input_file_is_fleeting(const char *path);

/* The absolute path of the file, or of a copy in the cache if it is fleeting */
char *input_file_keep(const char *option, const char *path);

#endif
