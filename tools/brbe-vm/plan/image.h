/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Recognises and unpacks kernel images. */
#ifndef BRBE_VM_IMAGE_H
#define BRBE_VM_IMAGE_H

/*
 * Fails unless @path is a whole arm64 kernel. If it is compressed, returns a
 * file with the plain Image; otherwise -1.
 */
int image_unpack(const char *path);

#endif
