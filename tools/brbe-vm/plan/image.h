/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises and unpacks kernel images. */
#ifndef BRBE_VM_IMAGE_H
#define BRBE_VM_IMAGE_H

#include <glib.h>
#include <stdbool.h>

/*
 * Whether @path is a regular file that we may read. Distributions keep some of
 * a kernel's files from all but root.
 */
bool is_readable_file(const char *path);

/* Whether @path is a readable ELF file for AArch64. */
bool is_arm64_elf(const char *path);

/*
 * Returns a descriptor of the plain Image in @path, and sets *@is_compressed if
 * the Image had to be unwrapped. Fails unless @path is a whole arm64 kernel.
 * The functions below take this descriptor as @fd.
 */
int image_open(const char *path, bool *is_compressed);

/* Maps the file @fd, or fails. The caller releases the bytes. */
GBytes *image_map(int fd);

/*
 * Returns what "uname -r" will print, or NULL if the Image does not say. The
 * caller frees the text.
 */
char *image_release(int fd);

/*
 * Returns the lines of the configuration that CONFIG_IKCONFIG embeds, or NULL.
 * @path is for messages. The caller frees the lines.
 */
GStrv image_config(const char *path, int fd);

/*
 * Returns an anonymous file with only the Image's header, or fails. The caller
 * closes the descriptor.
 */
int image_header_only(int fd);

#endif
