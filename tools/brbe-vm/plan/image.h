/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises and unpacks kernel images. */
#ifndef BRBE_VM_IMAGE_H
#define BRBE_VM_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/* Distributions keep some of a kernel's files from all but root. */
bool is_readable_file(const char *path);

bool is_arm64_elf(const char *path);

/* Fails unless @path is a whole arm64 kernel. Returns the plain Image. */
int image_open(const char *path, bool *is_compressed);

GBytes *image_map(int fd);

/* What "uname -r" will print, or NULL if the Image does not say. */
char *image_release(int fd);

/* The lines of the configuration that CONFIG_IKCONFIG embeds, or NULL. */
GStrv image_config(const char *path, int fd);

/* Returns an anonymous file. */
int image_header_only(int fd);

#endif
