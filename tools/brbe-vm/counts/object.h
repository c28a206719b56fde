/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A kernel, module, program or other body of code, with its counts. */
#ifndef BRBE_VM_OBJECT_H
#define BRBE_VM_OBJECT_H

#include <stdbool.h>

#include "base/sorted.h"
#include "report/source-lines.h"

typedef enum {
    OBJECT_KERNEL,
    OBJECT_MODULE,
    OBJECT_PROGRAM,     /* or a library: runs exactly as its file has it */
    OBJECT_VDSO,
    OBJECT_ADDED,       /* by --symbols, and linked */
    OBJECT_UNNAMED,     /* code of no known file, at the addresses it ran at */
} ObjectKind;

typedef struct Object Object;

/* Consecutive code, as the object's file has it */
typedef struct {
    Object *object;
    uint64_t address;
    size_t count;
    const uint32_t *words;      /* NULL in a file that only has symbols */
    uint8_t *is_relocated;      /* for each word of a module, or NULL */
} Piece;

typedef struct {
    uint64_t retired, taken, stalls;
    uint32_t word;              /* as it ran */
    uint32_t line;              /* see function-lines.h */
} Instruction;

/* A direct branch that is no call */
typedef struct {
    uint64_t target, source, count;
} Jump;

/* A name for some code */
typedef struct {
    uint64_t address, size;     /* a size of 0 reaches to the next label */
    const char *name;
} Label;

/* Addresses in an object are those of its file. Objects are never freed. */
struct Object {
    ObjectKind kind;
    const char *name;           /* for reports; a file's is its path */
    const char *path;           /* NULL if there is no ELF file */
    GBytes *bytes;              /* the file, for programs and added files */
    uint64_t bias;              /* of an added file; see AddedSymbols */
    bool is_wanted;             /* in the coverage, even if none of it ran */
    uint32_t file_number;       /* as in CountsPage, or 0 */
    const char *tree;           /* where the sources may have moved to */
    const GArray *symbols;      /* of a kernel with no vmlinux: see symbols.h */

    /* Set by object_open() */
    SourceFile *file;           /* NULL if there is none, or it is unreadable */
    GArray *pieces;

    GHashTable *chunks;         /* NULL until some of the code has counts */
    GArray *jumps;
    GArray *functions;          /* see functions.h */
};

/* Opens the object's ELF file, and lists its code, unless that is done. */
void object_open(Object *object);

/* Returns the piece that holds @address, or NULL. The object must be open. */
const Piece *object_piece_at(const Object *object, uint64_t address);

/* Returns the counts at @address, which are added if need be. */
Instruction *object_add_instruction(Object *object, uint64_t address);

/*
 * Returns the first instruction that has retired from *@address up to @end, and
 * moves *@address there. Returns NULL if there is none.
 */
Instruction *object_next_retired(const Object *object, uint64_t *address,
                                 uint64_t end);

/* Returns the counts at @address, which are all 0 for code that never ran. */
const Instruction *object_instruction(const Object *object, uint64_t address);

/*
 * Returns the start of each stretch of CHUNK_SIZE bytes that has any counts, in
 * ascending order. The caller releases the array.
 */
#define CHUNK_SIZE 256
GArray *object_list_chunks(const Object *object);

/* Once all jumps are added: sorts them for object_jumps_to(). */
void object_sort_jumps(Object *object);

/* Returns the first of the *@count jumps to @target. */
const Jump *object_jumps_to(const Object *object, uint64_t target,
                            size_t *count);

#endif
