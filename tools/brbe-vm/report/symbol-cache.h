/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The symbols of each kernel that has run, for our reports, gdb and brbe-perf:
 *
 *   KEY.map            its /proc/kallsyms, if it has no System.map
 *   KEY.elf            a stand-in, if it has no vmlinux
 *   BUILD-ID.vmlinux   a link to its vmlinux, or to the stand-in
 *   RELEASE.modules    a link to its modules
 */
#ifndef BRBE_VM_SYMBOL_CACHE_H
#define BRBE_VM_SYMBOL_CACHE_H

#include <glib.h>

#include "base/protocol.h"
#include "plan/kernel.h"

/* The kernel's own file, else ours. NULL if there is none yet. */
char *symbol_cache_system_map(const Kernel *kernel);
char *symbol_cache_vmlinux(const Kernel *kernel);

/* @kallsyms is what the guest sent, if there was no System.map. */
void symbol_cache_update(const Kernel *kernel, const GuestFacts *facts,
                         const GString *kallsyms);

#endif
