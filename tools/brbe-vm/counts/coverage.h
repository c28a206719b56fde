/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out which lines, branches and functions ran. */
#ifndef BRBE_VM_COVERAGE_H
#define BRBE_VM_COVERAGE_H

#include "counts/object.h"

/* Adds all of @object that has debugging information, for tracefile_write(). */
void coverage_add(Object *object);

#endif
