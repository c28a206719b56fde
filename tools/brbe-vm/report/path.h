/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How each CPU came to its crash, by its branch history. */
#ifndef BRBE_VM_PATH_H
#define BRBE_VM_PATH_H

#include <glib.h>
#include <stdbool.h>

/* Returns false if there is no history. @has_stopped: by reset or power-off */
bool path_report(GString *report, unsigned cpus, bool has_stopped);

#endif
