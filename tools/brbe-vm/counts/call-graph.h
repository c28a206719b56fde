/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a dump's arcs into calls between functions. */
#ifndef BRBE_VM_CALL_GRAPH_H
#define BRBE_VM_CALL_GRAPH_H

#include "counts/dump-file.h"
#include "counts/functions.h"

/* The callers of what no code has called */
#define ROOT_NAME "(root)"
#define INTERRUPT_NAME "(interrupt)"

/* An element of Function.calls */
typedef struct {
    uint64_t source;
    Object *object;
    Function *callee;
    uint64_t count, instructions, stalls;
} Call;

/*
 * Loads the functions of each of @objects that has counts or arcs, and sets
 * their calls. Adds an object for the callers above. Needs matching_start().
 */
void call_graph_make(const Dump *dump, GPtrArray *objects);

#endif
