/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What share-model asks of file-agent, on its stdin. It answers on stdout. */
#ifndef FILE_OPS_H
#define FILE_OPS_H

#include <stdint.h>

#define MAX_LENGTH 300000
#define FILES 4         /* in a directory, named by their numbers */
#define HELD_FILES 3

typedef enum {
    /* These act on the held file, or else on @name, opened just for them. */
    OP_READ,
    OP_READ_MAPPED,
    OP_FSTAT,
    OP_FLOCK,
    OP_LOCK,
    OP_TEST_LOCK,
    OP_WRITE,
    OP_WRITE_MAPPED,
    OP_TRUNCATE,
    OP_ALLOCATE,
    OP_COUNT_UNDER_FLOCK,   /* waits for the lock, and adds 1 to a number */
    OP_COUNT_UNDER_LOCK,

    OP_HOLD,                /* opens @name, in place of the held file */
    OP_ENTER,               /* holds the directory @name, for @beneath */
    OP_STAT,
    OP_LIST,

    OP_RENAME,
    OP_REPLACE,             /* as an editor saves */
    OP_UNLINK,
    OP_LINK,
    OP_SYMLINK,
    OP_CHMOD,
    OP_MKDIR,
    OP_RMDIR,
    OPERATIONS,
} Operation;

typedef enum {
    OPEN_READ,
    OPEN_UPDATE,
    OPEN_APPEND,
    OPEN_REWRITE,
    OPEN_MODES,
} OpenMode;

typedef struct {
    uint32_t operation;
    uint32_t mode;          /* an OpenMode */
    uint32_t held;          /* from 1 to HELD_FILES, or 0 */
    uint32_t beneath;       /* the names start at the held directory */
    uint32_t offset;
    uint32_t length;
    uint32_t byte;          /* is written @length times, or picks a variant */
    char name[16];
    char other_name[16];
} Request;

typedef struct {
    uint32_t error;
    uint32_t hash;          /* of all that the agent saw */
} Reply;

#endif
