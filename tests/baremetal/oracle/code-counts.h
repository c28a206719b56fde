/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares QEMU's code counts with the model's list of transfers. */
#ifndef ORACLE_CODE_COUNTS_H
#define ORACLE_CODE_COUNTS_H

#include <glib.h>

/*
 * Asserts that the @dump has the model's count for each instruction and each
 * edge. Returns the number of transfers compared.
 */
size_t compare_code_counts(GBytes *transfers, GBytes *dump);

#endif
