/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the project's other files are, installed or not. */
#ifndef BRBE_VM_PATHS_H
#define BRBE_VM_PATHS_H

char *qemu_path(void);

/* A file under tools/ */
char *tool_path(const char *name);

/* A directory in the cache that tools/lib/common.sh defines. */
char *cache_path(const char *name);

/* Has tools/brbe-guest make @part if need be. @args may be NULL. */
char *guest_part_path(const char *part, char *const *args);

#endif
