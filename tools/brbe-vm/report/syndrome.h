/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ESR in words. */
#ifndef BRBE_VM_SYNDROME_H
#define BRBE_VM_SYNDROME_H

#include <stdint.h>

/* The caller frees it. */
char *syndrome_describe(uint64_t esr);

#endif
