/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Linux's command line. */
#ifndef BRBE_VM_KERNEL_PARAMETERS_H
#define BRBE_VM_KERNEL_PARAMETERS_H

#include "plan/options.h"

/*
 * These two return the line for the machine's kernel and for that of --in-kvm's
 * guest, or fail if the user has made it too long. The caller frees the line.
 */
char *kernel_parameters(const Options *options);
char *kernel_parameters_of_kvm_guest(const Options *options);

#endif
