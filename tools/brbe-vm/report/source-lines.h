/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Functions, files and lines from an ELF file, with libdw. */
#ifndef BRBE_VM_SOURCE_LINES_H
#define BRBE_VM_SOURCE_LINES_H

#include <elfutils/libdwfl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* One function, of several if some were inlined. Any member may be NULL. */
typedef struct {
    char *function;
    char *line;         /* FILE:NUMBER */
} SourceFrame;

typedef struct SourceFile SourceFile;

/* Whether @path names a kernel module, which may be compressed */
bool is_module_path(const char *path);

/*
 * Opens a linked ELF file or a module. Returns NULL if the file is unreadable.
 * A SourceFile is never closed.
 */
SourceFile *source_file_open(const char *path);

/*
 * Returns the path, to be freed, where a stripped file's debugging information
 * may be, or NULL. The file has @build_id, in hexadecimal. If that is NULL, the
 * file wanted is the one that dwz has made and called @link.
 */
typedef char *DebugFileFinder(const char *build_id, const char *link);
void source_files_set_finder(DebugFileFinder *finder);

/* libdw's and libelf's handles, whose addresses are those of @file */
Dwfl_Module *source_file_module(SourceFile *file);
Elf *source_file_elf(SourceFile *file);

/*
 * Returns the first section called @name after @section, which may be NULL, and
 * fills in its @header. Returns NULL if there is none.
 */
Elf_Scn *next_section_named(Elf *elf, Elf_Scn *section, const char *name,
                            GElf_Shdr *header);

/* Returns the address in @file of the section with @header. */
uint64_t source_file_section_address(SourceFile *file, const GElf_Shdr *header);

/* Returns the build ID in hexadecimal, or NULL. The caller frees the text. */
char *source_file_build_id(SourceFile *file);

/* Whether @address is in an executable segment of a linked @file */
bool source_file_has_code_at(SourceFile *file, uint64_t address);

/* The value of @die's attribute @name, or else NULL or 0 */
const char *source_text_of(Dwarf_Die *die, unsigned name);
Dwarf_Word source_number_of(Dwarf_Die *die, unsigned name);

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

/* Returns the path of the file with @file's DWARF, or NULL if there is none. */
const char *source_file_debug_path(SourceFile *file);

#endif
