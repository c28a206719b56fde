/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The formats in which Linux's makefiles compress kernels and modules. */
#ifndef BRBE_VM_COMPRESSION_H
#define BRBE_VM_COMPRESSION_H

#include <glib.h>

/*
 * Returns NULL if @data is not compressed. Fails if it is damaged, naming the
 * @path that it came from.
 */
GBytes *compression_undo(const char *path, GBytes *data);

#endif
