/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The history's calls and exceptions, as Chrome trace JSON. */
#ifndef BRBE_VM_TRACE_H
#define BRBE_VM_TRACE_H

#include <stdbool.h>

#include "plan/options.h"

/* Fails at once if the file cannot be written, but leaves it as it is. */
void trace_check_file(const Options *options);

/* @cpus is 0 if QEMU cannot be asked. Says why, if it returns false. */
bool trace_write(const Options *options, unsigned cpus);

#endif
