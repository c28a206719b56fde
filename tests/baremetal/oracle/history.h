/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QEMU's branch history, against the model's transfers. */
#ifndef ORACLE_HISTORY_H
#define ORACLE_HISTORY_H

#include <glib.h>

/*
 * Returns the number of transfers compared. The test aborts at the first that
 * differs from its record in @history.
 */
size_t compare_history(GBytes *transfers, GBytes *history);

#endif
