/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be told of our stdin without reading it. */
#ifndef BRBE_VM_INPUT_H
#define BRBE_VM_INPUT_H

#include <stdbool.h>

/* A socket counts, since some shells and runtimes make their pipes of them. */
bool input_is_pipe(void);

/*
 * Whether data or the end of that pipe can be counted on: one of them is there,
 * or a program has the pipe for its stdout. CI and sshd do not: they hold the
 * pipe on another descriptor, and may never write to it or close it.
 */
bool input_is_coming(void);

#endif
