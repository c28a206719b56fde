/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the file on the host from which a module was probably loaded. */
#ifndef BRBE_VM_MODULE_FILE_H
#define BRBE_VM_MODULE_FILE_H

#include "plan/kernel.h"

/*
 * Looks for @module among the files of --symbols, in the current directory,
 * among @kernel's modules, and then below the current directory. Returns the
 * path, which the caller frees, or NULL.
 */
char *module_file_find(const Kernel *kernel, const char *module);

#endif
