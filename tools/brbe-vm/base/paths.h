/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the project's other files, whether it is installed or not. */
#ifndef BRBE_VM_PATHS_H
#define BRBE_VM_PATHS_H

/* Returns an environment variable, or NULL if it is unset or empty. */
const char *setting(const char *name);

/*
 * Returns the path of $BRBE_QEMU, or else of the emulator beside us. Fails if
 * that program cannot be run. The caller frees the path.
 */
char *qemu_path(void);

/* Returns the path of @name under tools/. The caller frees the path. */
char *tool_path(const char *name);

#endif
