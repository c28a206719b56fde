/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sorts and searches arrays by the address that starts each element. */
#include "base/sorted.h"

#include <string.h>

static uint64_t address_in(const GArray *array, size_t index)
{
    uint64_t address;

    memcpy(&address,
           array->data + index * g_array_get_element_size((GArray *)array),
           sizeof(address));
    return address;
}

size_t count_up_to(const GArray *array, uint64_t address)
{
    size_t low = 0, high = array->len;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (address_in(array, middle) <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int by_address(gconstpointer a, gconstpointer b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;

    return (x > y) - (x < y);
}
