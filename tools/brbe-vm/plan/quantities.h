/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Parses sizes, durations and counts as people type them. Each function returns
 * false if the text is not such a quantity.
 */
#ifndef BRBE_VM_QUANTITIES_H
#define BRBE_VM_QUANTITIES_H

#include <stdbool.h>

/* Takes a size such as 512, 2G, 1.5GiB or "2 GB". A bare number is in MiB. */
bool parse_mebibytes(const char *text, double *mebibytes);

/* Takes a time such as 2.5, 30s, 500ms or 1m30s. A bare number is seconds. */
bool parse_seconds(const char *text, double *seconds);

/* Takes a count such as 5000, 64k or 16M, which is 16 * 1024 * 1024. */
bool parse_count(const char *text, double *count);

#endif
