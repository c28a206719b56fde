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

/* A vmlinux or a module, which may be compressed. NULL if it is unreadable. */
SourceFile *source_file_open(const char *path);

/* Where a module's section and an offset into it are; 0 if they are not. */
uint64_t source_file_address(SourceFile *file, const char *section,
                             uint64_t offset);

/* Where a function is; 0 if it is not there. */
uint64_t source_file_function(SourceFile *file, const char *name);

/* NAME+OFFSET, or NULL. */
char *source_file_symbol(SourceFile *file, uint64_t address);

/* Of SourceFrame, innermost first. Empty without debugging information. */
GArray *source_file_frames(SourceFile *file, uint64_t address);

#endif
