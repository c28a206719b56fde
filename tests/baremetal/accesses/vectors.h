/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The routines of vectors.S. */
#ifndef VECTORS_H
#define VECTORS_H

/* Loads every Z register from @vector, P0-P7 from @mask, the rest @counter. */
void load_vectors(const void *vector, const void *mask, const void *counter);
/* LDNF1D from @from, with the first two elements inactive; stored at @to. */
void load_late_elements(const uint64_t *from, uint64_t *to);

#endif
