/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that the user asked for, which gets a whole result or none of it. */
#ifndef BRBE_VM_RESULT_FILE_H
#define BRBE_VM_RESULT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct ResultFile ResultFile;

/*
 * Fails if @path cannot be written, and leaves it as it is. Links are followed
 * now, so that a guest cannot lead the result out of a share.
 */
ResultFile *result_file_open(const char *option, const char *path);

/* Where to write the result. This draft has no name, so it is never left. */
FILE *result_file_draft(const ResultFile *file);

/* Returns false, having said why, if the draft could not be delivered. */
bool result_file_commit(const ResultFile *file);

#endif
