/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where each CPU is, and its last exception. */
#ifndef BRBE_VM_REGISTERS_H
#define BRBE_VM_REGISTERS_H

#include <glib.h>

/*
 * Appends each CPU's EL, PC, LR, ELR, ESR and FAR to @report. The guest must be
 * stopped. Adds nothing if QEMU does not answer.
 */
void registers_report(GString *report);

#endif
