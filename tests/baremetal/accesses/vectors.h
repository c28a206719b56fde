/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of vectors.S. */
#ifndef VECTORS_H
#define VECTORS_H

void load_vectors(const void *vector, const void *mask, const void *counter);
void load_late_elements(const uint64_t *from, uint64_t *to);

#endif
