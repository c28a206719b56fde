/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The formats in which Linux's makefiles compress kernels and modules. */
#ifndef BRBE_VM_COMPRESSION_H
#define BRBE_VM_COMPRESSION_H

#include <glib.h>

/*
 * Returns @data decompressed, which the caller releases, or NULL if @data is
 * not compressed. Fails, naming the @path that @data came from, if the data is
 * damaged or the decompressor is not installed.
 */
GBytes *compression_undo(const char *path, GBytes *data);

#endif
