/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives each instruction that ran a line in its own function's file. */
#ifndef BRBE_VM_FUNCTION_LINES_H
#define BRBE_VM_FUNCTION_LINES_H

#include "counts/object.h"

/*
 * Sets Function.source and first_line, and Instruction.line, where @object has
 * debugging information. Code that is inlined from another file gets the line
 * of its call: readers of Callgrind's format would split the function by file.
 */
void function_lines_find(Object *object);

#endif
