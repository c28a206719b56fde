/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises and unpacks kernel images. */
#ifndef BRBE_VM_IMAGE_H
#define BRBE_VM_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/* Fails unless @path is a whole arm64 kernel. Returns the plain Image. */
int image_open(const char *path, bool *is_compressed);

GBytes *image_map(int fd);

/* Returns an anonymous file. */
int image_header_only(int fd);

#endif
