/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The code of firmware-calls.S. */
#ifndef FIRMWARE_CALLS_H
#define FIRMWARE_CALLS_H

#include "trace/trace.h"

extern const Step psci_by_hvc[], psci_by_smc[], semihosting_call[];
extern const char second_cpu[], second_cpu_branch[];

/* Makes a PSCI call: by SMC from EL2 or EL3, else by HVC. Returns its x0. */
long psci(uint64_t function, uint64_t cpu, const void *entry, void *context);

#endif
