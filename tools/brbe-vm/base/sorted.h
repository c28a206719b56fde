/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Arrays that are sorted by address. */
#ifndef BRBE_VM_SORTED_H
#define BRBE_VM_SORTED_H

#include <glib.h>
#include <stdint.h>

/*
 * In an @array of structures that start with a uint64_t and are sorted by it,
 * returns how many have a value of at most @address.
 */
size_t count_up_to(const GArray *array, uint64_t address);

/* Orders two structures that start with a uint64_t, for g_array_sort(). */
int by_address(gconstpointer a, gconstpointer b);

#endif
