/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every assembly file of a bare-metal test includes. */
#ifndef ASM_H
#define ASM_H

#include "sysregs.h"

/* Defines a symbol that C can see. */
.macro label name
    .global \name
    \name = .
.endm

#endif
