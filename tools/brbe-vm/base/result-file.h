/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that the user asked for, which gets a whole result or none of it. */
#ifndef BRBE_VM_RESULT_FILE_H
#define BRBE_VM_RESULT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct ResultFile ResultFile;

/*
 * Prepares to write @path, which stays as it is for now. Fails, naming @option,
 * if @path cannot be written. Links are followed now, so that a guest cannot
 * lead the result out of a share. Nothing is freed, and both strings must last.
 */
ResultFile *result_file_open(const char *option, const char *path);

/*
 * Returns the stream to write the result to; do not close it. This draft has no
 * name, so it is never left behind.
 */
FILE *result_file_draft(const ResultFile *file);

/* Delivers the draft to the file. On failure, says why and returns false. */
bool result_file_commit(const ResultFile *file);

#endif
