/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The history's calls and exceptions, as Chrome trace JSON. */
#ifndef BRBE_VM_TRACE_H
#define BRBE_VM_TRACE_H

#include <stdbool.h>

#include "plan/options.h"

/*
 * Call this before the guest starts. Fails if the file of --history-out cannot
 * be written, and otherwise leaves that file as it is.
 */
void trace_check_file(const Options *options);

/*
 * Stops the guest, writes the trace and resumes the guest. @cpus is 0 if QEMU
 * cannot be asked. On failure, says why and returns false.
 */
bool trace_write(const Options *options, unsigned cpus);

#endif
