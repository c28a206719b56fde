/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The objects that the guest's code may have come from. */
#ifndef BRBE_VM_CANDIDATES_H
#define BRBE_VM_CANDIDATES_H

#include "counts/dump-file.h"
#include "counts/object.h"
#include "plan/guest-plan.h"

/* A profile's name for the kernel, whether or not that has such a file */
#define KERNEL_NAME "vmlinux"

/* Adds a program that is no file of the host's. The arguments must last. */
void candidates_add_program(const char *name, const char *start,
                            const char *end);

/*
 * Returns every Object: the files of --symbols, the kernel with its vDSO and
 * modules, and the files that the guest has read. Call this once.
 */
GPtrArray *candidates_list(const GuestPlan *plan, const Dump *dump);

#endif
