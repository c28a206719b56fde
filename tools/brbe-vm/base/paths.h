/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the project's other files are, installed or not. */
#ifndef BRBE_VM_PATHS_H
#define BRBE_VM_PATHS_H

/* An environment variable, or NULL if it is unset or empty. */
const char *setting(const char *name);

char *qemu_path(void);

/* A file under tools/ */
char *tool_path(const char *name);

/* Has tools/brbe-guest make @part if need be. @args may be NULL. */
char *guest_part_path(const char *part, char *const *args);

#endif
