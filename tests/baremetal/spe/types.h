/*
 * Instructions, each with what its record must say
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef SPE_TYPES_H
#define SPE_TYPES_H

#include <stdint.h>

typedef struct Typed {
    const char *name;
    const uint32_t *code;
    uint64_t class, v1p2, v1p4, types, events;
} Typed;

extern const Typed typed_operations[];

#endif
