/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What profile-check reports, by function, file and line. */
#ifndef BRBE_VM_FINDINGS_H
#define BRBE_VM_FINDINGS_H

#include <glib.h>
#include <stdbool.h>

/* @known may be NULL. Those that it lists are printed only if @show_known. */
void findings_start(const GPtrArray *known, bool show_known);

/* Keeps a line of QEMU's if it is a finding, and returns whether it is. */
bool findings_add(const char *line);

/* How many wait to be printed, oldest first */
unsigned findings_waiting(void);
void findings_print(unsigned count);

/* Of those printed, how many are not known */
unsigned findings_new(void);

#endif
