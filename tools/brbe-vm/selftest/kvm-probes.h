/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The cases in which a KVM guest tries the units itself. They hold whether KVM
 * hides a unit or offers it. Each takes a Unit.
 */
#ifndef SELFTEST_KVM_PROBES_H
#define SELFTEST_KVM_PROBES_H

#include "guest-access.h"

void probe_hiding(uint64_t unit);
void probe_reading(uint64_t unit);
void probe_writing(uint64_t unit);
void probe_keeping(uint64_t unit);

#endif
