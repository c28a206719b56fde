/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cache that tools/lib/common.sh defines. */
#ifndef BRBE_VM_CACHE_H
#define BRBE_VM_CACHE_H

#include <glib.h>
#include <stdbool.h>

char *cache_path(const char *name);

/*
 * A file that is to become @path. Until cache_publish() it has no name, so
 * that nothing is left however we end. Returns -1 if none can be made.
 */
int cache_create(const char *path);
bool cache_publish(int fd, const char *path);

/* The MiB that the environment's @variable allows */
gint64 cache_limit(const char *variable, gint64 usual);

/*
 * Deletes the files beside @path that were used longest ago, to fit @mib. One
 * that could never fit goes alone.
 */
void cache_trim(const char *path, gint64 mib);

/* All three, for @data that is in memory. */
bool cache_store(const char *path, const GString *data, gint64 mib);

#endif
