/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Describes an exception's syndrome (ESR_ELx) in words. */
#ifndef BRBE_VM_SYNDROME_H
#define BRBE_VM_SYNDROME_H

#include <stdint.h>

/* Returns the exception's class and main details. The caller frees the text. */
char *syndrome_describe(uint64_t esr);

#endif
