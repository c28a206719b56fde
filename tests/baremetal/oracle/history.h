/* SPDX-License-Identifier: GPL-2.0-or-later */
/* QEMU's branch history, against the model's transfers. */
#ifndef ORACLE_HISTORY_H
#define ORACLE_HISTORY_H

#include <glib.h>

/* Returns how many agree. The test fails at the first that does not. */
size_t compare_history(GBytes *transfers, GBytes *history);

#endif
