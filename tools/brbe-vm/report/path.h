/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How each CPU came to its crash, by its branch history. */
#ifndef BRBE_VM_PATH_H
#define BRBE_VM_PATH_H

#include <glib.h>
#include <stdbool.h>

/*
 * Appends each CPU's call stack and last branches to @report, those of a
 * crashed CPU first. The guest must be stopped; @has_stopped says that it reset
 * or powered off. Returns false if QEMU has no history.
 */
bool path_report(GString *report, unsigned cpus, bool has_stopped);

#endif
