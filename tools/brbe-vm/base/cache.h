/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Files in the user's cache directory, which tools/lib/common.sh shares. */
#ifndef BRBE_VM_CACHE_H
#define BRBE_VM_CACHE_H

#include <glib.h>
#include <stdbool.h>

/* Returns the path of @name in the cache. The caller frees the path. */
char *cache_path(const char *name);

/*
 * Opens a file in @path's directory, which is made if need be. The file has no
 * name until cache_publish(), so nothing is left behind however we end. Returns
 * the descriptor, which the caller closes, or -1.
 */
int cache_create(const char *path);

/* Names the file @fd @path, replacing any other. Returns false on error. */
bool cache_publish(int fd, const char *path);

/*
 * Returns the size in MiB that the environment's @variable gives. Returns
 * @usual if the variable is unset or, with a warning, not a number.
 */
gint64 cache_limit(const char *variable, gint64 usual);

/*
 * Deletes files in @path's directory, oldest modification time first, until the
 * rest fit in @mib. A file that is larger than @mib is deleted without pushing
 * any other out.
 */
void cache_trim(const char *path, gint64 mib);

/* Stores @data as @path and trims the directory. Returns false on error. */
bool cache_store(const char *path, const GString *data, gint64 mib);

#endif
