/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a profile in Callgrind's format. */
#ifndef BRBE_VM_CALLGRIND_OUT_H
#define BRBE_VM_CALLGRIND_OUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#define CALLGRIND_CREATOR "brbe-vm"

/* Writes @objects after call_graph_make(). @command may be empty. */
void callgrind_write(FILE *out, const GPtrArray *objects, bool has_cycles,
                     const char *command);

#endif
