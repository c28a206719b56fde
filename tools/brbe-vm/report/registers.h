/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each CPU is, and its last exception. */
#ifndef BRBE_VM_REGISTERS_H
#define BRBE_VM_REGISTERS_H

#include <glib.h>

void registers_report(GString *report);

#endif
