/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints the functions that cost most, or whose costs have changed most. */
#ifndef BRBE_VM_TABLE_H
#define BRBE_VM_TABLE_H

#include "counts/callgrind-in.h"

/* Prints @profile on stderr, less @base unless that is NULL. */
void table_print(const Profile *profile, const Profile *base);

#endif
