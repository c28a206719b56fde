/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads our stdin, and tells beforehand whether any input is coming. */
#ifndef BRBE_VM_INPUT_H
#define BRBE_VM_INPUT_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Whether stdin is a pipe. A socket counts, since some shells and runtimes make
 * their pipes of sockets.
 */
bool input_is_pipe(void);

/*
 * Whether data or the end of stdin's pipe can be counted on: either is there
 * already, or a program has the pipe for its stdout. CI and sshd hold the pipe
 * on another descriptor, and may never write to it or close it.
 */
bool input_is_coming(void);

/* Waits for some of stdin. Returns the length, or 0 at the end or an error. */
size_t input_read(char *buffer, size_t size);

/*
 * Reads until @buffer is full, so that the pieces do not depend on timing, and
 * returns the length. Sets *@stalled if stdin pauses for too long before then.
 * Does not wait for the first byte unless @is_coming.
 */
size_t input_fill(char *buffer, size_t size, bool is_coming, bool *stalled);

#endif
