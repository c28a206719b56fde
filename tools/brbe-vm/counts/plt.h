/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names the stubs through which a program calls its libraries. */
#ifndef BRBE_VM_PLT_H
#define BRBE_VM_PLT_H

#include "counts/object.h"

/* Appends a Label such as puts@plt for each stub of the open @object. */
void plt_add_labels(const Object *object, GArray *labels);

#endif
