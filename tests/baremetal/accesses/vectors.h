/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routine of vectors.S. */
#ifndef VECTORS_H
#define VECTORS_H

void load_vectors(const void *vector, const void *mask, const void *counter);

#endif
