/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be told of our stdin without reading it. */
#ifndef BRBE_VM_INPUT_H
#define BRBE_VM_INPUT_H

#include <stdbool.h>
#include <stddef.h>

/* A socket counts, since some shells and runtimes make their pipes of them. */
bool input_is_pipe(void);

/*
 * Whether data or the end of that pipe can be counted on: one of them is there,
 * or a program has the pipe for its stdout. CI and sshd do not: they hold the
 * pipe on another descriptor, and may never write to it or close it.
 */
bool input_is_coming(void);

/* Waits for some of stdin. Returns 0 at its end, or after an error. */
size_t input_read(char *buffer, size_t size);

/*
 * Reads until @buffer is full, so that the pieces do not depend on timing. Sets
 * *@stalled if it gives up before that and before the end.
 */
size_t input_fill(char *buffer, size_t size, bool is_coming, bool *stalled);

#endif
