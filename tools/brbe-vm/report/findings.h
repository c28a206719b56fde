/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Queues the findings of profile-check, and prints them with source lines. */
#ifndef BRBE_VM_FINDINGS_H
#define BRBE_VM_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

#include "base/qmp.h"

/*
 * Call this before findings_print(). A finding that matches the list @known,
 * which may be NULL, is not counted, and is printed only if @show_known.
 */
void findings_start(const GPtrArray *known, bool show_known);

/* Queues the @data of a PROFILE_FINDING event, and takes a reference to it. */
void findings_add(json_object *data);

/* Returns how many findings are in the queue. */
unsigned findings_waiting(void);

/*
 * Takes the oldest @count findings off the queue and prints them. Their places
 * are named by the layout that places_set_layout() was last given.
 */
void findings_print(unsigned count);

/* Returns how many of the printed findings are neither known nor advice. */
unsigned findings_new(void);

#endif
