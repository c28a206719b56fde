/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Functions, files and lines from an ELF file, with libdw. */
#ifndef BRBE_VM_SOURCE_LINES_H
#define BRBE_VM_SOURCE_LINES_H

#include <glib.h>
#include <stdint.h>

/* One function, of several if some were inlined. Any member may be NULL. */
typedef struct {
    char *function;
    char *line;         /* FILE:NUMBER */
} SourceFrame;

typedef struct SourceFile SourceFile;

/*
 * Opens a vmlinux, or a module that may be compressed. Returns NULL if the file
 * is unreadable. A SourceFile is never closed.
 */
SourceFile *source_file_open(const char *path);

/*
 * Returns the address in @file of @offset into a module's @section, or 0 if
 * there is no such section or it is too short.
 */
uint64_t source_file_address(SourceFile *file, const char *section,
                             uint64_t offset);

/* Returns the address in @file of the function @name, or 0 if there is none. */
uint64_t source_file_function(SourceFile *file, const char *name);

/* Returns "NAME+OFFSET" for @address, or NULL. The caller frees the text. */
char *source_file_symbol(SourceFile *file, uint64_t address);

/*
 * Returns the SourceFrames at @address, innermost first; the caller releases
 * the array. The array is empty if @file is NULL or has no debugging
 * information.
 */
GArray *source_file_frames(SourceFile *file, uint64_t address);

#endif
