/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What share-model asks of file-agent, on its stdin. It answers on stdout. */
#ifndef FILE_OPS_H
#define FILE_OPS_H

#include <stdint.h>

#define MAX_LENGTH 20000

typedef enum {
    OP_APPEND,
    OP_WRITE_AT,
    OP_REWRITE,
    OP_TRUNCATE,
    OP_ALLOCATE,
    OP_WRITE_MAPPED,
    OP_READ,
    OP_RENAME,
    OP_REPLACE,     /* as an editor saves */
    OP_UNLINK,
    OP_COUNT,
} Operation;

typedef struct {
    uint32_t operation;
    uint32_t file;          /* its name is this number */
    uint32_t other_file;
    uint32_t offset;
    uint32_t length;
    uint32_t byte;          /* what is written, @length times */
} Request;

typedef struct {
    uint32_t error;
    uint32_t hash;          /* of what was read */
} Reply;

static inline uint32_t hash_byte(uint32_t hash, uint8_t byte)
{
    return hash * 31 + byte + 1;
}

#endif
